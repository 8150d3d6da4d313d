"""Who is in which group, for any feature that shows or admits only a group's members."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game import models
from game.errors import Declined
from game.formats import counted
from game.limits import groups as limits
from game.store.players import PlayerRef


def memberships_of(player: PlayerRef | None) -> QuerySet[models.Member]:
    """Oldest first."""
    if player is None:
        return models.Member.objects.none()
    return models.Member.objects.filter(player_id=player.id).select_related("group").order_by("joined", "pk")


def member_at(group_token: str, player: PlayerRef | None) -> models.Member | None:
    return memberships_of(player).filter(group__token=group_token).first()


def present_members(group_id: int) -> QuerySet[models.Member]:
    return models.Member.objects.filter(group_id=group_id, player__isnull=False).order_by("number")


def may_see_results_of_others(viewer: models.Member) -> bool:
    return viewer.is_leader or not viewer.group.hides_table


def shown_name(member: models.Member) -> str:
    """Makes no query. No two members who are present have the same one."""
    if member.player_id is None:
        return _("A player who left")
    name = member.name or _("Player %(number)s") % {"number": member.number}
    return f"{name} ({member.namesakes + 1})" if member.namesakes else name


def group_topic(group_id: int) -> str:
    return f"group:{group_id}"


def group_ids_of(player_id: int) -> list[int]:
    """In the order of their locks, with those that the player is kept out of."""
    places_held = models.Member.objects.filter(player_id=player_id).values_list("group_id", flat=True)
    removals = models.Removal.objects.filter(player_id=player_id).values_list("group_id", flat=True)
    return sorted({*places_held, *removals})


def lock_groups(group_ids: Collection[int]) -> list[models.Group]:
    """Those that still exist. Take them all at once, after the players and before any race."""
    groups = models.Group.objects.filter(pk__in=group_ids).order_by("pk")
    return list(groups.select_for_update(no_key=True))


def check_groups_fit(source_id: int, target_id: int) -> None:
    """Raises Declined if joining two players would take them past the limit."""
    places = models.Member.objects.filter(player_id__in=[source_id, target_id])
    held = list(places.values_list("player_id", "group_id"))
    is_growing = any(player_id == source_id for player_id, _group_id in held)
    if is_growing and len({group_id for _player_id, group_id in held}) > limits.GROUPS_PER_PLAYER:
        raise Declined(counted(limits.TOO_MANY_GROUPS, limits.GROUPS_PER_PLAYER))
