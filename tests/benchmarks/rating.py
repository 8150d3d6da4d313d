"""How near a model player's rating comes to its true strength in 15 matches, and what 10,000 matches cost."""

import random
import time
from statistics import mean, median

from game.skill.rating.history import Match, steps_through
from tests.support.editions import EDITIONS
from tests.support.model_matches import is_within_a_step, model_games, rating_reached, ratings_in

RUNS, DEALS = 100, 150
MANY_MATCHES = 10_000


def settling_in(edition):
    """Each opponent in turn is the player, and its true strength is its rating from the round robin."""
    ratings = ratings_in(edition)
    with model_games() as score_of:
        reached = {
            player: [rating_reached(score_of, edition, player, run, DEALS) for run in range(RUNS)]
            for player in ratings
        }
    shares = {
        player: mean(is_within_a_step(edition, player, rating) for rating in ends)
        for player, ends in reached.items()
    }
    error = median(abs(rating - ratings[player]) for player, ends in reached.items() for rating in ends)
    each = ", ".join(f"{player} {share:.0%}" for player, share in shares.items())
    return f"{mean(shares.values()):.0%} of {RUNS * len(ratings):,} runs ({each}); median error {error:.0f}"


def measure():
    for edition in EDITIONS:
        yield f"{edition}, within one step", settling_in(edition)
    rng = random.Random(1)
    matches = [Match(at, rng.randrange(600, 1_400), rng.randrange(2)) for at in range(MANY_MATCHES)]
    for when in ("at first", "again"):
        began = time.process_time()
        steps_through(matches)
        yield f"{MANY_MATCHES:,} matches, {when}", f"{1000 * (time.process_time() - began):.0f} ms"
