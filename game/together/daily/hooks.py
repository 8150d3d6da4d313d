"""What the core asks of daily runs."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import Any

import msgspec
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game import models
from game.formats import written_date
from game.limits import sizes
from game.live import hub
from game.rules.run import Run
from game.store.editions import edition_at
from game.store.kinds import ListedScoreCheck, ResultCheck, RunKind
from game.store.log import LoggedCommand
from game.store.steps import in_groups
from game.store.tasks import HeldTask
from game.together.daily.days import days_played
from game.together.daily.marks import work_out_marks
from game.together.daily.service import KIND, marks_of, ms_until_day_ends, ranking_topic, today


class _SavedAttempt(msgspec.Struct):
    day: date


class _Saved(msgspec.Struct):
    dailies: list[_SavedAttempt] = []
    days: list[date] | None = None


class DailyRuns(RunKind):
    name = KIND
    title = _("Daily")

    def note_placement(self, run_id: int, run: Run, at: int, *, first_ending: bool) -> None:
        if run.over:
            models.Attempt.objects.filter(run_id=run_id, ended=0).update(
                ended=at,
                score=run.position.score,
                placements=run.position.placements,
                lines=run.position.lines,
                is_clean=first_ending and not run.practice and not run.assisted,
            )

    def check_result(self, run_id: int) -> ResultCheck:
        attempt = models.Attempt.objects.filter(run_id=run_id).first()
        return _ScoreAtFirstEnding(attempt.score) if attempt else ResultCheck()

    def audit(self) -> Iterator[str]:
        for daily in models.Daily.objects.exclude(bronze=0, silver=0, gold=0).order_by("id"):
            stored, played = marks_of(daily), work_out_marks(edition_at(daily.edition_id), daily.seed)
            if stored != played:
                yield f"daily {daily}: its marks are {[*stored]}, but the model players give {[*played]}"

    def export(self, player_id: int) -> dict[str, Any]:
        attempts = models.Attempt.objects.filter(player_id=player_id, run__seq__gt=0).order_by("id")
        rows = attempts.values_list("daily__day", "run__uuid", "ended", "score", "posted")
        marks = attempts.filter(daily__gold__gt=0).values_list(
            "run__uuid", "daily__bronze", "daily__silver", "daily__gold"
        )
        return {
            "dailies": [
                {"day": str(day), "run": run, "score": score if ended else None, "posted": posted}
                for day, run, ended, score, posted in rows
            ],
            "marks": {run: scores for run, *scores in marks},
            "days": sorted(days_played(player_id)),
        }

    def stage_import(self, saved: Mapping[str, Any], task: HeldTask) -> None:
        """Only the days played come along: a score that this server did not see cannot rank."""
        read = msgspec.convert(saved, _Saved)
        # Files from format 1's release have no `days`.
        days = {attempt.day for attempt in read.dailies} if read.days is None else set(read.days)
        # The other server's zone may be a day ahead.
        _add_days(task, task.player_id, {day for day in days if day <= today() + timedelta(days=1)})

    def merge(self, task: HeldTask, target_id: int) -> None:
        """Of two attempts at one deal, the earlier stands."""
        moved = models.Attempt.objects.filter(player_id=task.player_id, run__player_id=target_id)
        for some in in_groups(list(moved.values_list("pk", "daily_id"))):
            rivals = models.Attempt.objects.filter(
                player_id=target_id, daily_id__in=[daily for _pk, daily in some]
            )
            standing = dict(rivals.filter(run__started=True).values_list("daily_id", "pk"))
            winners = {pk: daily for pk, daily in some if pk < standing.get(daily, pk + 1)}
            with task.step():
                rivals.filter(daily_id__in=winners.values()).delete()
                models.Attempt.objects.filter(pk__in=winners).update(player_id=target_id)
        _add_days(task, target_id, days_played(task.player_id))

    def note_deletion(self, player_id: int) -> None:
        todays = models.Attempt.objects.filter(player_id=player_id, daily__day=today())
        for attempt in todays.select_related("daily"):
            hub.announce_on_commit(ranking_topic(attempt.daily))
        todays.delete()

    def page_extras(self, run: models.Run) -> dict[str, Any]:
        daily = models.Daily.objects.filter(attempts__run=run).first() if run.kind == KIND else None
        if daily is None:
            return {}
        slug, day = [daily.slug], {"day": str(daily.day)}
        return {
            "address": reverse("daily", args=slug, query=day),
            "result": reverse("daily-board", args=slug, query=day),
            "daily": {
                "summary": reverse("daily-summary", args=slug, query=day),
                "marks": marks_of(daily) if daily.gold else [],
            },
            "nextDaily": {
                "address": reverse("daily", args=slug),
                "in": ms_until_day_ends(daily.day),
                "news": _("This is the daily game of %(day)s. There is a new one today.")
                % {"day": written_date(daily.day, "day")},
            },
        }


def _add_days(task: HeldTask, player_id: int, days: set[date]) -> None:
    """Beyond the limit, the earliest are left out."""
    held = days_played(player_id)
    newest = sorted(days - held, reverse=True)[: max(0, sizes.DAYS_PER_PLAYER - len(held))]
    for some in in_groups(newest):
        with task.step():
            models.ImportedDay.objects.bulk_create(
                models.ImportedDay(player_id=player_id, day=day) for day in some
            )


class _ScoreAtFirstEnding(ListedScoreCheck):
    _has_ended = False

    def follow(self, command: LoggedCommand, run: Run) -> None:
        if run.over and not self._has_ended:
            self.score, self._has_ended = run.position.score, True
