"""What the core, and a group's page, ask of its roster."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.groups.roster import audit, revoking, upkeep
from game.groups.sections import OnGroupPage
from game.players.membership import group_ids_of
from game.store.kinds import Feature, Link
from game.store.tasks import HeldTask


class Roster(OnGroupPage, Feature):
    urls = "game.groups.roster.urls"
    open_routes = ("join-group",)
    needs_together = True

    audit = staticmethod(audit.roster_problems)
    revoke_again = staticmethod(revoking.revoke_again)
    note_deletion = staticmethod(upkeep.forget_player)

    def group_links(self, viewer: models.Member) -> list[Link]:
        words = _("Members and settings") if viewer.is_leader else _("Settings")
        return [Link(words, reverse("group-settings", args=[viewer.group.token]))]

    def export(self, player_id: int) -> dict[str, Any]:
        """It holds no token, and an import does not read it: only an invitation leads into a group."""
        members = models.Member.objects.filter(player_id=player_id).select_related("group")
        removals = models.Removal.objects.filter(player_id=player_id).select_related("member__group")
        saved = [_exported(each) for each in members.order_by("pk")]
        saved += [
            _exported(each.member) | {"name": each.name, "removed": True} for each in removals.order_by("pk")
        ]
        return {"groups": saved} if saved else {}

    def merge(self, task: HeldTask, target_id: int) -> None:
        for group_id in group_ids_of(task.player_id):
            with task.step():
                upkeep.merge_places(group_id, task.player_id, target_id)

    def active_players(self, since: int) -> list[Exists]:
        """A member is as active as their group, since its leader may never play."""
        played = models.Run.objects.filter(player__memberships__group=OuterRef("group"), touched__gte=since)
        joined = models.Member.objects.filter(group=OuterRef("group"), joined__gte=since)
        places = models.Member.objects.filter(player=OuterRef("pk"))
        return [Exists(places.filter(Exists(joined) | Exists(played)))]

    def players_with_results(self) -> list[Exists]:
        return [
            Exists(models.Member.objects.filter(player=OuterRef("pk"))),
            Exists(models.Removal.objects.filter(player=OuterRef("pk"))),
        ]

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        """A group waits for a barred member, who comes back when the bar is lifted."""
        present = models.Member.objects.filter(group=OuterRef("pk"), player__isnull=False)
        barred = models.Removal.objects.filter(group=OuterRef("pk"), is_by_bar=True)
        return {"empty groups": models.Group.objects.filter(~Exists(present), ~Exists(barred))}


def _exported(member: models.Member) -> dict[str, Any]:
    group = member.group
    return {
        "title": group.title,
        "game": group.slug,
        "class": group.is_class,
        "name": member.name,
        "leader": member.is_leader,
        "joined": member.joined,
    }
