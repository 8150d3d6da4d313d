"""Where a player stands in endless puzzles, read from their runs.

A setup's seed deals nothing, so an endless run's holds the level and the first tries in a row that it began
with. sync/endless-standing.js is the browser's copy.
"""

from typing import NamedTuple

from django.db.models import Max, Q, QuerySet

from game import models
from game.play.opening import setup_runs_of
from game.rules.run import Solved
from game.store.players import PlayerRef

LEVELS = 20
_FIRST_LEVEL = 2
_LEVEL_STEPS = (-2, -1, 1)
"""By the run's `solved`."""
_SEEDS_PER_STREAK = 32
FIRST_SEED = 2**32 - _SEEDS_PER_STREAK * 2**16


class Standing(NamedTuple):
    level: int = _FIRST_LEVEL
    streak: int = 0
    """First tries in a row."""
    best: int = 0
    latest: models.Run | None = None

    @property
    def open_run(self) -> models.Run | None:
        return self.latest if self.latest and not (self.latest.over or self.latest.solved) else None


def is_endless(run: models.Run) -> bool:
    return bool(run.setup_id) and run.seed >= FIRST_SEED


def standing_of(player: PlayerRef | None) -> Standing:
    runs = _endless_runs(player)
    latest = runs.order_by("-created", "-id").first()
    if latest is None:
        return Standing()
    highest = runs.aggregate(begun=Max("seed"), solved=Max("seed", filter=Q(solved=Solved.FIRST_TRY)))
    best = max(
        _begun_at(highest["begun"])[0], _begun_at(highest["solved"])[0] + 1 if highest["solved"] else 0
    )
    streak, level = _begun_at(latest.seed)
    if latest.over or latest.solved:
        level += _LEVEL_STEPS[latest.solved]
        streak = streak + 1 if latest.solved == Solved.FIRST_TRY else 0
    elif latest.assisted or latest.practice:
        streak = 0
    return Standing(max(0, min(level, LEVELS - 1)), streak, best, latest)


def _endless_runs(player: PlayerRef | None) -> QuerySet[models.Run]:
    return setup_runs_of(player).filter(seed__gte=FIRST_SEED, born_practice=False)


def _begun_at(seed: int) -> tuple[int, int]:
    """The first tries in a row, and the level."""
    return divmod(seed - FIRST_SEED, _SEEDS_PER_STREAK)
