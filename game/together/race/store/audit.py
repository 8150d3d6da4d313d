"""What `verify` holds a room's stored facts against."""

from collections.abc import Iterator
from itertools import chain

from django.db.models import F, Q

from game import models
from game.rules.run import Run
from game.store.kinds import ListedScoreCheck, ResultCheck
from game.store.log import LoggedCommand

_IS_LAST_ROUND = Q(round__gte=F("rounds"))
_POSSIBLE = (
    Q(phase="lobby", starts=0, cancelled=False)
    | Q(phase__in=["countdown", "racing"], starts__gt=0, cancelled=False)
    | Q(~_IS_LAST_ROUND, phase="between", starts__gt=0, cancelled=False)
    | Q(_IS_LAST_ROUND, phase="finished", starts__gt=0, cancelled=False)
    | Q(phase="finished", starts=0, cancelled=True)
)


def room_problems() -> Iterator[str]:
    for race in models.Race.objects.exclude(_POSSIBLE):
        yield f"race {race.pk}: its phase, {race.phase!r}, does not fit round {race.round} of {race.rounds}"
    early = models.Racer.objects.filter(race__phase__in=["lobby", "countdown"], run__isnull=False)
    for race_id in early.values_list("race_id", flat=True).distinct():
        yield f"race {race_id}: a racer has a run, but the round has not started"
    # Only a player who deleted their data has points with no log behind them.
    latest = models.Racer.objects.filter(player__isnull=False, run=None).exclude(score=0)
    past = models.PastRound.objects.filter(racer__player__isnull=False, run=None).exclude(score=0)
    for race_id, number, score in chain(
        latest.values_list("race_id", "race__round", "score"),
        past.values_list("racer__race_id", "round", "score"),
    ):
        yield f"race {race_id}, round {number}: a listed score of {score} has no run"


def result_check(run_id: int) -> ResultCheck:
    latest = models.Racer.objects.filter(run_id=run_id).values_list("score", "placements")
    past = models.PastRound.objects.filter(run_id=run_id).values_list("score", "placements")
    listed = latest.first() or past.first()
    return _ScoreAtTheEnd(*listed) if listed else ResultCheck()


class _ScoreAtTheEnd(ListedScoreCheck):
    def __init__(self, listed: int, counted: int) -> None:
        super().__init__(listed)
        self._counted, self._logged = counted, 0

    def follow(self, command: LoggedCommand, run: Run) -> None:
        self._logged = run.position.placements
        if self._logged <= self._counted:
            self.score = run.position.score

    def differences(self) -> Iterator[str]:
        yield from super().differences()
        if self._logged < self._counted:
            yield f"{self._counted} placements count in its race, but the log has {self._logged}"
