"""What the core and the rest of a group ask of set puzzles."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from game import clock, models
from game.formats import isolated
from game.groups.assignments import pages, setting, term, tries
from game.groups.assignments.feed import results_feed
from game.groups.classes import columns
from game.groups.roster.parts import GroupPart
from game.groups.sections import GroupSection, OnGroupPage, Slot
from game.players.membership import memberships_of
from game.rules.run import Run
from game.store.kinds import Link, PuzzleRun, SetPuzzle
from game.store.log import LoggedCommand
from game.store.news import MOST_NEWS, Action, NewsItem, NewsReader
from game.store.players import PlayerRef

_MOST_ON_GROUP_PAGE = 5

columns.supply(term.columns)


class SetPuzzles(GroupPart, OnGroupPage):
    urls = "game.groups.assignments.urls"
    feeds = (results_feed,)

    audit = staticmethod(tries.problems)

    def note_puzzle_command(self, puzzle: PuzzleRun, command: LoggedCommand, run: Run) -> None:
        if self.is_offered:
            tries.note_command(puzzle, command, run)

    def group_sections(self, viewer: models.Member) -> list[GroupSection]:
        current = viewer.group.puzzle_sets.filter(ends__gt=clock.now()).order_by("-number")
        shown = pages.listed(list(current[:_MOST_ON_GROUP_PAGE]), [viewer])
        stamp = " ".join(str(each.row.pk) for each in shown)
        return [GroupSection(Slot.TOP, "assignments/rows.html", shown, stamp)] if shown else []

    def group_links(self, viewer: models.Member) -> list[Link]:
        token = viewer.group.token
        if viewer.group.puzzle_sets.exists():
            return [Link(_("Puzzles for the group"), reverse("group-sets", args=[token]))]
        return [Link(_("Set puzzles"), reverse("new-set", args=[token]))] if viewer.is_leader else []

    def news(self, reader: NewsReader) -> list[NewsItem]:
        return [_news(each) for each in _current_sets(reader.places)]

    def puzzle_set_for(self, player: PlayerRef) -> SetPuzzle | None:
        """The one that is due first."""
        waiting = [each for each in _current_sets(memberships_of(player)) if each.play_address]
        if not (first := min(waiting, key=lambda each: each.row.ends, default=None)):
            return None
        text = _("Set by %(group)s.") % {"group": isolated(first.row.group.title)}
        return SetPuzzle(first.title, text, first.play_address, first.solved > 0)

    def export(self, player_id: int) -> dict[str, Any]:
        """An import leaves these out, as it does the places that they belong to."""
        own = models.SetTry.objects.filter(member__player_id=player_id).order_by("pk")
        named = {"group": F("member__group__title"), "code": F("puzzle__code")}
        rows = list(own.values("assisted", "solved", set_at=F("puzzle__puzzle_set__created"), **named))
        return {"set_puzzles": rows} if rows else {}

    def merge_members(self, kept: models.Member, dropped: models.Member) -> None:
        dropped.set_tries.update(member=kept)

    def note_runs_replaced(self, kept_by_dropped: Mapping[int, int]) -> None:
        for pk, run_id in models.SetTry.objects.filter(run__in=list(kept_by_dropped)).values_list(
            "pk", "run"
        ):
            models.SetTry.objects.filter(pk=pk).update(run_id=kept_by_dropped[run_id])

    def note_deletion(self, player_id: int) -> None:
        """Their moves go with them, even from a place that they have left. The marks stay with the place."""
        models.SetTry.objects.filter(run__player_id=player_id).update(run=None, dead_ends="[]")

    def revoke_again(self, kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
        if kind == setting.DELETED:
            setting.delete_again(marks)


def _current_sets(memberships: Iterable[models.Member]) -> list[pages.ListedSet]:
    places = [place for place in memberships if place.plays and not place.is_leader]
    current = models.PuzzleSet.objects.filter(
        group__in=[place.group_id for place in places], ends__gt=clock.now()
    )
    return pages.listed(list(current.order_by("-created")[:MOST_NEWS]), places)


def _news(shown: pages.ListedSet) -> NewsItem:
    words = _("Puzzles for this week: %(title)s.") % {"title": isolated(shown.title)}
    answer = Action(_("Go on") if shown.solved else _("Play"), shown.play_address)
    row = shown.row
    return NewsItem(
        row.created, words, "puzzle", row.group_id, shown.address, answer if shown.play_address else None
    )
