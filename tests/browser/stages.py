"""Runs on the adventure's stages, for the tests of their screen."""

import random

import msgspec

from game.adventure.stages.setups import setup_of
from game.adventure.stages.worlds import adventure
from game.rules.run import start_run
from tests.support.bot import apply, careful_placement, legal_placements
from tests.support.editions import EDITIONS


def first_of_world(number):
    return adventure().worlds[number - 1].stages[0]


def eager_placement(edition, run):
    """One that takes a gem, a key or some ice if any does, and otherwise a careful one."""

    def worth(position):
        return 2 * position.things.collected - len(position.things.ice) - len(position.things.keys)

    def gain(placement):
        return worth(apply(edition, run, placement)[0].position) - worth(run.position)

    best = max(legal_placements(edition, run.position), key=gain)
    return best if gain(best) > 0 else careful_placement(edition, run.position)


def play_out(stage, seed, is_eager=True):
    """The moves of a whole try, and the run that they lead to."""
    edition, rng, moves = EDITIONS[stage.edition], random.Random(seed), []
    run = start_run(edition, "standard", seed, setup=setup_of(stage))
    while not run.over and len(moves) < 90:
        careless = rng.choice(legal_placements(edition, run.position))
        moves.append(eager_placement(edition, run) if is_eager else careless)
        run = apply(edition, run, moves[-1])[0]
    return moves, run


def a_try(stage, outcome):
    """A seed, and the moves that end its deal that way."""
    for seed in range(1, 200):
        moves, run = play_out(stage, seed, is_eager=outcome == "solved")
        if run.outcome == outcome:
            return seed, moves
    raise AssertionError(f"No try at {stage.id} was {outcome}.")


def store_stage(player, stage, seed, moves):
    """Gives a protocol client a run on the stage, and returns its address."""
    player.open(edition=stage.edition, seed=seed, setup=msgspec.to_builtins(setup_of(stage)))
    if moves:
        player.play(moves)
    return f"/runs/{player.run}/"
