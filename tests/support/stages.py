"""Stages that a test can win in a few moves, and a player's way through them."""

from contextlib import suppress
from itertools import count
from uuid import uuid4

from game.adventure.stages.worlds import adventure
from game.rules.position import Placement
from game.rules.run import Refused, apply_command, start_run
from game.rules.setup import setup_from
from tests.support.editions import EDITIONS
from tests.support.puzzles import data_in

BURST = EDITIONS["burst"]


def stage_setup(stage, stars=(3, 1)):
    """As an earlier release might have drawn it: one gem, in a row that lacks one square."""
    return {
        "board": ["ccccccc.", *["." * 8] * 7],
        "things": ["G.......", *["." * 8] * 7],
        "goal": {"kind": "gems", "gems": 1},
        "stage": {"id": stage, "stars": list(stars)},
    }


def winning_move(setup, seed):
    start = start_run(BURST, "standard", seed, setup=setup_from(BURST, setup))
    for move in ((slot, 0, col) for slot in range(3) for col in range(8)):
        with suppress(Refused):
            if apply_command(BURST, start, "place", Placement(*move))[0].outcome == "solved":
                return move
    return None


def quick_seeds(setup):
    """Those whose first hand can win it."""
    return (seed for seed in count(1) if winning_move(setup, seed))


def win(client, stage, *first, stars=(3, 1), seed=None):
    setup = stage_setup(stage, stars)
    seed = seed or next(quick_seeds(setup))
    client.open(str(uuid4()), edition="burst", seed=seed, setup=setup)
    client.play([*first, winning_move(setup, seed)])
    return seed


def stars_of(client):
    return data_in(client, "/adventure/", "progress")["stars"]


def stage_ids():
    return list(adventure().by_id)
