"""A computer's round: the moves that a racer's browser worked out, and when each of them shows."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import msgspec

from game.clock import MINUTE
from game.rules.position import Placement, is_over, place, starting_position
from game.store.editions import edition_at
from game.together.race.options import MINUTES
from game.together.race.rules.race import MOST_TRIES
from game.together.race.rules.tries import seed_of_try

MOVE_MS = 3_000
# A whole second, so that any number of computers change a room at most once a second.
_UNEVEN_MS = 1_000


class BadGame(Exception):
    pass


class Step(NamedTuple):
    """Where a computer stands after a move. The fields are named as a racer's."""

    round_score: int = 0
    try_score: int = 0
    tries: int = 1
    board: str = ""
    over: bool = False


def moves_within(length_ms: int) -> int:
    """The most that a round of this length can show."""
    return (length_ms + _UNEVEN_MS) // MOVE_MS


MOST_MOVES = moves_within(MINUTES[-1] * MINUTE)


@lru_cache(maxsize=256)
def move_times(seed: int, opponent: str) -> tuple[int, ...]:
    """In milliseconds on the round's own clock."""
    chance = Random(f"{seed} {opponent}")
    return tuple(move * MOVE_MS + chance.randint(-1, 1) * _UNEVEN_MS for move in range(1, MOST_MOVES + 1))


@lru_cache(maxsize=256)
def steps_of(revision: str, seed: int, moves: str) -> tuple[Step, ...]:
    """The start, and then one for each move. Raises BadGame."""
    edition, steps = edition_at(revision), [Step()]
    for number, placements in enumerate(_tries_in(moves), start=1):
        if number > 1 and not steps[-1].over:
            raise BadGame(f"try {number} begins while the one before has room")
        deal = seed_of_try(seed, number)
        position = starting_position(edition, deal)
        for placement in placements:
            outcome = place(edition, deal, position, placement)
            if outcome is None:
                raise BadGame(f"move {len(steps)} is illegal")
            position = outcome.position
            best = max(steps[-1].round_score, position.score)
            steps.append(Step(best, position.score, number, position.board, is_over(edition, position)))
    return tuple(steps)


def check_whole(steps: tuple[Step, ...], length_ms: int) -> None:
    """A computer plays until the time or its tries run out. Raises BadGame."""
    if len(steps) <= moves_within(length_ms) and not (steps[-1].over and steps[-1].tries == MOST_TRIES):
        raise BadGame("it stops before the round does")


def first_moves(moves: str, count: int = MOST_MOVES) -> str:
    """In the form that is stored."""
    kept = []
    for placements in _tries_in(moves):
        if count > 0:
            kept.append(placements[:count])
        count -= len(placements)
    return msgspec.json.encode(kept).decode()


def _tries_in(moves: str) -> list[list[Placement]]:
    try:
        tries = msgspec.json.decode(moves, type=list[list[Placement]])
    except msgspec.DecodeError as error:
        raise BadGame(f"it is not a list of tries, each a list of moves: {error}") from None
    if len(tries) > MOST_TRIES or sum(map(len, tries)) > MOST_MOVES:
        raise BadGame(f"it has more than {MOST_TRIES} tries or {MOST_MOVES} moves")
    return tries
