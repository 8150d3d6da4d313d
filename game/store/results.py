"""The listed scores of daily and race runs, written in one transaction with the commands that earn them."""

from collections.abc import Iterator

from game import models
from game.rules.run import Run
from game.store.log import LoggedCommand
from game.store.summaries import Summary


def note_result(summary: Summary, run: Run, at: int, *, first_ending: bool) -> None:
    """Call it after each placement in a run that the server made."""
    position = run.position
    if summary.kind == "race":
        in_time = models.Racer.objects.filter(run_id=summary.id, race__ends__gt=at)
        in_time.update(score=position.score, board=position.board, over=run.over)
    elif run.over:
        models.Attempt.objects.filter(run_id=summary.id, ended=0).update(
            ended=at,
            score=position.score,
            placements=position.placements,
            lines=position.lines,
            is_clean=first_ending and not run.practice and not run.assisted,
        )


class ResultCheck:
    """Holds a run's listed score against a replay of its log."""

    def __init__(self, summary: Summary) -> None:
        self._racer = summary.kind == "race" and models.Racer.objects.filter(run_id=summary.id).first()
        self._attempt = summary.kind == "daily" and models.Attempt.objects.filter(run_id=summary.id).first()
        self._ends = self._racer.race.ends if self._racer else 0
        self._score, self._has_ended = 0, False

    def follow(self, command: LoggedCommand, run: Run) -> None:
        if command.at < self._ends or (self._attempt and run.over and not self._has_ended):
            self._score, self._has_ended = run.position.score, run.over

    def differences(self) -> Iterator[str]:
        listed = self._racer or self._attempt
        if listed and listed.score != self._score:
            yield f"its listed score is {listed.score}, but the log gives {self._score}"
