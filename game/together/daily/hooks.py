"""What the core asks of daily runs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.translation import gettext_lazy as _

from game import models
from game.formats import Words
from game.live import hub
from game.rules.run import Refused, Run
from game.store.editions import edition_at
from game.store.kinds import ListedScoreCheck, ResultCheck, RunKind, Section, StandIn
from game.store.log import LoggedCommand
from game.together.daily import attempts, deals, pages, service, transfer
from game.together.daily.marks import work_out_marks

_MARKS_SECONDS = 10


class DailyRuns(RunKind):
    name = attempts.KIND
    title = _("Daily")
    urls = "game.together.daily.urls"
    stand_ins = (StandIn(r"daily/([\w-]+/)?"),)
    feeds = (pages.ranking_feed,)
    sections = (
        Section(
            title, "daily", ("featured-daily", "daily", "daily-board"), status_route="featured-daily-status"
        ),
    )
    needs_together = True
    has_free_help = False

    claim = staticmethod(attempts.claim)
    note_ending = staticmethod(attempts.note_ending)
    note_late_help = staticmethod(attempts.note_late_help)
    note_rescue = staticmethod(attempts.add_rescued)
    export = staticmethod(transfer.export)
    stage_import = staticmethod(transfer.stage)
    merge = staticmethod(transfer.merge)
    note_runs_replaced = staticmethod(transfer.follow_kept_copies)
    revoke_again = staticmethod(service.revoke_again)

    def is_resumed(self, run: models.Run) -> bool:
        """An ending stays for its own day."""
        return not run.over or models.Attempt.objects.filter(run=run, daily__day__gte=deals.today()).exists()

    def check_result(self, run_id: int) -> ResultCheck:
        attempt = models.Attempt.objects.filter(run_id=run_id).first()
        return _ScoreAtFirstEnding(attempt.score) if attempt else ResultCheck()

    def audit(self) -> Iterator[str]:
        for daily in models.Daily.objects.exclude(bronze=0, silver=0, gold=0).order_by("id"):
            stored, played = (
                deals.stored_marks(daily),
                work_out_marks(edition_at(daily.edition_id), daily.seed),
            )
            if stored != played:
                yield f"daily {daily}: its marks are {[*stored]}, but the model players give {[*played]}"
        for attempt in models.Attempt.objects.filter(imported=True).select_related("run").iterator():
            try:
                score = attempts.first_result(attempt.run).get("score", 0)
            except Refused:  # The check of the run itself names the command.
                continue
            if score != attempt.score:
                yield f"run {attempt.run.uuid}: its daily score is {attempt.score}, but the log gives {score}"
        posted = models.Attempt.objects.filter(posted=True)
        for daily_id, player_id, count in (
            posted.values_list("daily_id", "player_id").annotate(count=Count("pk")).filter(count__gt=1)
        ):
            yield f"player {player_id} has {count} entries in the ranking of daily {daily_id}"

    def note_deletion(self, player_id: int) -> None:
        entries = models.Attempt.objects.filter(player_id=player_id, posted=True)
        for attempt in entries.select_related("daily").order_by("-daily__day")[:10]:
            hub.announce_on_commit(attempts.ranking_topic(attempt.daily))
        entries.update(posted=False, name="")

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        return {"unused imported dailies": models.Daily.objects.filter(imported=True, attempts=None)}

    def expire(self) -> None:
        unmarked = models.Daily.objects.filter(gold=0, attempts__imported=True).distinct()
        deals.fill_in_marks(unmarked.order_by("-day")[:200], _MARKS_SECONDS)

    def badges(self, runs: Sequence[models.Run]) -> Mapping[int, Words]:
        imported = models.Attempt.objects.filter(run__in=runs, imported=True)
        return dict.fromkeys(imported.values_list("run_id", flat=True), self.title)

    def page_extras(self, run: models.Run) -> dict[str, Any]:
        may_be_try = run.kind in ("", self.name) and not (run.has_goal or run.born_practice)
        daily = models.Daily.objects.filter(attempts__run=run).first() if may_be_try else None
        return pages.extras_of(daily, run.player_id) if daily else {}


class _ScoreAtFirstEnding(ListedScoreCheck):
    _has_ended = False

    def follow(self, command: LoggedCommand, run: Run) -> None:
        if run.over and not self._has_ended:
            self.score, self._has_ended = run.position.score, True
