"""The groups on this site. Its owner sees who is in each, but neither a result nor an invitation."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from game import models
from game.errors import Gone
from game.groups.roster import leading, naming, revoking
from game.groups.roster.locks import locked_group
from game.players.membership import present_members, shown_name
from game.store.players import holding, lock_players
from game.store.site.owner_record import record


def listed() -> QuerySet[models.Group]:
    """Those that need a leader, and then the newest. Each has `size` and `leaders`."""
    counted = models.Group.objects.annotate(
        size=Count("members__player"), leaders=Count("members", filter=Q(members__is_leader=True))
    )
    return counted.filter(size__gt=0).order_by("leaders", "-pk")


def members_of(group_id: int) -> list[tuple[models.Member, str]]:
    return [(each, shown_name(each)) for each in present_members(group_id).order_by("-is_leader", "number")]


def remove_title(group_id: int) -> None:
    with _holding(group_id) as group:
        naming.remove_title(group)
        revoking.note_title(group)
        record("removed title", f"#{group_id}")


def give_leader(group_id: int, number: int) -> None:
    with _holding(group_id) as group:
        member = group.members.filter(number=number, player__isnull=False).first()
        if member is None:
            raise Gone(_("They are no longer in this group."))
        leading.appoint(member)
        record("gave leader", f"#{group_id}", player_id=member.player_id)


def end(group_id: int) -> None:
    with _holding(group_id) as group:
        leading.close(group)
        record("ended group", f"#{group_id}")
    leading.delete_closed(group_id)


@contextmanager
def _holding(group_id: int) -> Iterator[models.Group]:
    with holding(lambda: lock_players(list(present_members(group_id).values_list("player_id", flat=True)))):
        yield locked_group(group_id)
