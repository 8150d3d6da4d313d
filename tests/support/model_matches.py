"""A model player's first matches, each against the opponent that its rating suggests. The games are real."""

import json
import random
import subprocess
from contextlib import contextmanager
from functools import cache

from game.skill.rating.history import Match, Step, after_match, suggested_opponent
from tests.support.editions import ROOT

MATCHES = 15
# Neither the opponents' tuning nor their round robin uses these.
FIRST_SEED = 3_100_000_000


def ratings_in(edition):
    """By opponent, weakest first."""
    roster = json.loads((ROOT / "frontend/engine/opponents/roster.json").read_text())
    return {opponent["id"]: opponent["ratings"][edition] for opponent in roster["opponents"]}


@contextmanager
def model_games():
    """Gives a function from an edition, an opponent, its luck and a seed to its score in a match."""
    command = ["node", str(ROOT / "tests/benchmarks/match-scores.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        @cache
        def score_of(*game):
            print(json.dumps(game), file=node.stdin, flush=True)
            return int(node.stdout.readline())

        yield score_of


def rating_reached(score_of, edition, player, run, deals):
    """The player has an opponent's style, but overlooks other spots. Runs draw on one pool of deals."""
    step, ratings = Step(), ratings_in(edition)
    for deal in random.Random(f"{edition} {player} {run}").sample(range(deals), MATCHES):
        rival, seed = suggested_opponent(step, ratings), FIRST_SEED + deal
        lead = score_of(edition, player, 1, seed) - score_of(edition, rival, 0, seed)
        step = after_match(step, Match(0, ratings[rival], (lead > 0) + (lead == 0) / 2))
    return step.rating


def is_within_a_step(edition, player, rating):
    """Whether it lies between the player's neighbours. The two at the ends mirror the one that they have."""
    ratings = ratings_in(edition)
    ladder = list(ratings.values())
    ladder = [2 * ladder[0] - ladder[1], *ladder, 2 * ladder[-1] - ladder[-2]]
    place = list(ratings).index(player)
    return ladder[place] <= rating <= ladder[place + 2]
