"""Rooms whose rounds are puzzles. A racer has one run a round, and each retry is a restart in its log."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.db.models import F

from game import models
from game.rules.edition import Edition
from game.rules.run import Run
from game.rules.setup import Setup
from game.store.editions import edition_at
from game.store.kinds import ListedScoreCheck, ResultCheck
from game.store.log import LoggedCommand
from game.store.setups import stored_setup
from game.together.race.store import moves

PUZZLE_KIND = "round"
# frontend/features/race/puzzle-round.js has the same.
MOST_POINTS, RETRY_COST, LEAST_POINTS = 100, 10, 50


class RoundPuzzle(NamedTuple):
    revision: str
    setup: Setup

    @property
    def edition(self) -> Edition:
        return edition_at(self.revision)

    def run_columns(self) -> dict[str, Any]:
        setup, setup_id = stored_setup(self.edition.id, self.setup)
        deal = {"kind": PUZZLE_KIND, "edition_id": self.revision, "seed": 0}
        return deal | {"setup": setup, "setup_id": setup_id}


def stored_puzzles(puzzles: Iterable[tuple[Edition, Setup]]) -> str:
    """For `Race.puzzles`."""
    return msgspec.json.encode([(edition.revision, setup) for edition, setup in puzzles]).decode()


@lru_cache(maxsize=64)
def _read(stored: str) -> list[RoundPuzzle]:
    return msgspec.json.decode(stored, type=list[RoundPuzzle])


def puzzle_of(race: models.Race) -> RoundPuzzle | None:
    """The latest round's. Show it to nobody before that round begins."""
    return _read(race.puzzles)[race.round - 1] if race.puzzles else None


def points_for(run: Run) -> int:
    return max(LEAST_POINTS, MOST_POINTS - RETRY_COST * run.restarts) if run.outcome == "solved" else 0


def note_placement(run_id: int, command: LoggedCommand, run: Run) -> None:
    """`Racer.placements` counts those of every try, and only a solution ends a racer's round."""
    seat, points = moves.counting(run_id, command.at).filter(over=False), points_for(run)
    moves.note_result(seat, points, command, over=points > 0, placements=F("placements") + 1)


def result_check(run_id: int) -> ResultCheck:
    if seat := models.Racer.objects.filter(run_id=run_id).select_related("race").first():
        return _PointsInTime(seat.try_score if seat.race.resumes else seat.score, seat.placements)
    past = models.PastRound.objects.filter(run_id=run_id).first()
    return _PointsInTime(past.score, past.placements) if past else ResultCheck()


class _PointsInTime(ListedScoreCheck):
    def __init__(self, listed: int, counted: int) -> None:
        super().__init__(listed)
        self._left = counted

    def follow(self, command: LoggedCommand, run: Run) -> None:
        if command.op == "place" and self._left:
            self._left -= 1
            self.score = points_for(run)

    def differences(self) -> Iterator[str]:
        yield from super().differences()
        if self._left:
            yield f"{self._left} more placements count in its race than the log has"
