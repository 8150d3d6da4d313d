"""What the core asks of daily runs."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game import models
from game.live import hub
from game.rules.run import Run
from game.store.kinds import ListedScoreCheck, ResultCheck, RunKind
from game.store.log import LoggedCommand
from game.together.daily.service import KIND, ranking_topic, today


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

    def export(self, player_id: int) -> dict[str, Any]:
        attempts = models.Attempt.objects.filter(player_id=player_id, run__seq__gt=0).order_by("id")
        rows = attempts.values_list("daily__day", "run__uuid", "ended", "score", "posted")
        return {
            "dailies": [
                {"day": str(day), "run": run, "score": score if ended else None, "posted": posted}
                for day, run, ended, score, posted in rows
            ]
        }

    def merge(self, source_id: int, target_id: int) -> None:
        """Of two attempts at one deal, the earlier stands."""
        for attempt in models.Attempt.objects.filter(player_id=source_id, run__player_id=target_id):
            rival = models.Attempt.objects.filter(player_id=target_id, daily_id=attempt.daily_id).first()
            if rival and rival.run.started and rival.pk < attempt.pk:
                continue
            if rival:
                rival.delete()
            models.Attempt.objects.filter(pk=attempt.pk).update(player_id=target_id)

    def note_deletion(self, player_id: int) -> None:
        for daily in models.Daily.objects.filter(day=today(), attempts__player_id=player_id):
            hub.announce_on_commit(ranking_topic(daily))

    def page_extras(self, run: models.Run) -> dict[str, Any]:
        daily = models.Daily.objects.filter(attempts__run=run).first() if run.kind == KIND else None
        if daily is None:
            return {}
        slug, day = [daily.slug], {"day": str(daily.day)}
        return {
            "address": reverse("daily", args=slug, query=day),
            "result": reverse("daily-board", args=slug, query=day),
        }


class _ScoreAtFirstEnding(ListedScoreCheck):
    _has_ended = False

    def follow(self, command: LoggedCommand, run: Run) -> None:
        if run.over and not self._has_ended:
            self.score, self._has_ended = run.position.score, True
