"""A stage as the rules play it."""

from functools import cache

from msgspec import UNSET

from game.adventure.stages.reader import GAMES, THINGS
from game.adventure.stages.stage import Stage
from game.rules.board import EMPTY
from game.rules.setup import Gems, Setup, StageLabel

_LETTERS = {frozenset(things): letter for letter, things in THINGS.items()}


@cache
def setup_of(stage: Stage) -> Setup:
    placed = {
        "gem": stage.gems,
        "ice": stage.ice,
        "rock": stage.rocks,
        "firework": stage.fireworks,
        "key": stage.keys,
        "lock": stage.locks,
    }
    things = "".join(
        _LETTERS.get(frozenset(thing for thing, squares in placed.items() if square in squares), EMPTY)
        for square in range(len(stage.board))
    )
    size = GAMES[stage.edition].size
    return Setup(
        board=_rows(stage.board, size),
        goal=Gems(stage.gems_wanted),
        things=_rows(things, size),
        gem_percent=stage.gem_percent or UNSET,
        big_percent=stage.big_percent or UNSET,
        stage=StageLabel(stage.id, (stage.two_stars, stage.three_stars)),
    )


def _rows(squares: str, size: int) -> tuple[str, ...]:
    return tuple(squares[start : start + size] for start in range(0, len(squares), size))
