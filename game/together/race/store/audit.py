"""What `verify` holds a room's stored facts against."""

from collections.abc import Iterator
from itertools import chain

from django.db.models import Exists, F, Max, OuterRef, Q

from game import models
from game.rules.run import Run
from game.store.kinds import ListedScoreCheck, ResultCheck
from game.store.log import LoggedCommand
from game.together.race.computers.seats import game_problems

_IS_LAST_ROUND = Q(round__gte=F("rounds"))
_POSSIBLE = (
    Q(phase="lobby", starts=0, cancelled=False)
    | Q(phase__in=["countdown", "racing"], starts__gt=0, cancelled=False)
    | Q(~_IS_LAST_ROUND, phase="between", starts__gt=0, cancelled=False)
    | Q(_IS_LAST_ROUND, phase="finished", starts__gt=0, cancelled=False)
    | Q(phase="finished", starts=0, cancelled=True)
)


def room_problems() -> Iterator[str]:
    yield from game_problems()
    for race in models.Race.objects.exclude(_POSSIBLE):
        yield f"race {race.pk}: its phase, {race.phase!r}, does not fit round {race.round} of {race.rounds}"
    for race in models.Race.objects.exclude(resumes=0).exclude(phase="racing"):
        yield f"race {race.pk}: it is paused, but no round is on"
    strays = models.Racer.objects.filter(team__gt=F("race__teams"))
    for race_id in strays.values_list("race_id", flat=True).distinct():
        yield f"race {race_id}: a racer is in a team that it does not have"
    early = models.Racer.objects.filter(race__phase__in=["lobby", "countdown"], run__isnull=False)
    for race_id in early.values_list("race_id", flat=True).distinct():
        yield f"race {race_id}: a racer has a run, but the round has not started"
    # Points have no log behind them only once the player who made them has deleted their data.
    kept = models.Racer.objects.filter(player__isnull=False, was_moved=False)
    latest = kept.filter(run=None).exclude(score=0)
    past = models.PastRound.objects.filter(racer__in=kept, run=None).exclude(score=0)
    tried = models.EarlierTry.objects.filter(racer__in=kept, run=None).exclude(score=0)
    # A last try without a move may have been pruned.
    same = models.EarlierTry.objects.filter(score=OuterRef("score"))
    latest = latest.exclude(Exists(same.filter(racer=OuterRef("pk"), round=OuterRef("race__round"))))
    past = past.exclude(Exists(same.filter(racer=OuterRef("racer"), round=OuterRef("round"))))
    for race_id, number, score in chain(
        latest.values_list("race_id", "race__round", "score"),
        past.values_list("racer__race_id", "round", "score"),
        tried.values_list("racer__race_id", "round", "score"),
    ):
        yield f"race {race_id}, round {number}: a listed score of {score} has no run"


def result_check(run_id: int) -> ResultCheck:
    if seat := models.Racer.objects.filter(run_id=run_id).select_related("race").first():
        # During a pause, moves that were on their way are logged but not yet in the score.
        listed = max(seat.score, seat.try_score) if seat.race.resumes else seat.score
        return _ScoreAtTheEnd(listed, seat.placements, _best_earlier_try(seat.pk, seat.race.round))
    if past := models.PastRound.objects.filter(run_id=run_id).first():
        return _ScoreAtTheEnd(past.score, past.placements, _best_earlier_try(past.racer_id, past.round))
    tried = models.EarlierTry.objects.filter(run_id=run_id).first()
    return _ScoreAtTheEnd(tried.score, tried.placements) if tried else ResultCheck()


def _best_earlier_try(racer_id: int, number: int) -> int:
    """Each of those is held against its own log."""
    tries = models.EarlierTry.objects.filter(racer_id=racer_id, round=number)
    return tries.aggregate(best=Max("score"))["best"] or 0


class _ScoreAtTheEnd(ListedScoreCheck):
    def __init__(self, listed: int, counted: int, to_beat: int = 0) -> None:
        super().__init__(listed)
        self._counted, self._logged = counted, 0
        self.score = self._to_beat = to_beat

    def follow(self, command: LoggedCommand, run: Run) -> None:
        self._logged = run.position.placements
        if self._logged <= self._counted:
            self.score = max(self._to_beat, run.position.score)

    def differences(self) -> Iterator[str]:
        yield from super().differences()
        if self._logged < self._counted:
            yield f"{self._counted} placements count in its race, but the log has {self._logged}"
