"""What the core, the roster and Friends ask of challenges between members."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from game import models
from game.groups.challenges import duels, pages, service
from game.groups.roster.locks import announce
from game.groups.roster.parts import GroupPart
from game.limits import challenges as limits
from game.rules.run import Run
from game.together.share import first_results
from game.together.share.recordings import may_be_challenge


class Duels(GroupPart):
    urls = "game.groups.challenges.urls"
    feeds = (pages.duel_feed,)

    news = staticmethod(pages.news)
    records_between = staticmethod(pages.records_between)
    member_actions = staticmethod(pages.member_actions)
    page_extras = staticmethod(pages.extras)
    note_joining = staticmethod(service.follow_place)
    merge_members = staticmethod(service.merge_members)
    merge = staticmethod(service.merge_players)
    revoke_again = staticmethod(service.decline_again)

    def note_ending(self, run_id: int, run: Run, at: int) -> None:
        for side in first_results.note_ending(models.DuelSide.objects.all(), run_id, run, at):
            announce(side.duel.group_id)

    def note_late_help(self, player_id: int, seed: int, at: int) -> None:
        for side in first_results.note_late_help(models.DuelSide.objects.all(), player_id, seed, at):
            announce(side.duel.group_id)

    def note_runs_replaced(self, kept_by_dropped: Mapping[int, int]) -> None:
        first_results.follow_kept_copies(models.DuelSide.objects.all(), kept_by_dropped)

    def export(self, player_id: int) -> dict[str, Any]:
        """It names nobody else. Groups belong to their own server, so an import takes only the games."""
        own = models.DuelSide.objects.filter(member__player_id=player_id)
        listed = [
            first_results.exported(each.own, duels.result_of(each.own))
            | {"group": each.own.member.group.title, "created": each.duel.created}
            | ({"against": each.rival.score} if each.shows_result else {})
            for each in duels.pairings(own)
        ]
        return {"group_challenges": listed} if listed else {}

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        is_unfinished = Exists(models.DuelSide.objects.filter(duel=OuterRef("pk"), ended=0))
        aged = models.Duel.objects.filter(created__lt=now - limits.UNFINISHED_KEPT_MS)
        aged = aged.exclude(pk__in=duels.given_up_sides().values("duel_id"))
        return {
            "members' challenges that were never finished": aged.filter(is_unfinished | Q(declined__gt=0))
        }

    def audit(self) -> Iterator[str]:
        return first_results.audit(models.DuelSide.objects.all())

    def badges(self, runs: Sequence[models.Run]) -> Mapping[int, str]:
        own = models.DuelSide.objects.filter(player_id=runs[0].player_id if runs else 0)
        seeds = set(own.filter(seed__in=[run.seed for run in runs]).values_list("seed", flat=True))
        return {run.pk: _("Challenge") for run in runs if run.seed in seeds and may_be_challenge(run)}
