"""The method behind a rating, with no database."""

import random
from itertools import pairwise

import pytest

from game.skill.rating.glicko import Strength, after_period, after_rest
from game.skill.rating.history import LOWEST_RATING, NEWCOMER, Match, Step, after_match, steps_through
from tests.support.model_matches import is_within_a_step, model_games, rating_reached, ratings_in

DAY = 24 * 60 * 60 * 1000


def random_matches(count, seed=1):
    rng = random.Random(seed)
    return [
        Match(index * DAY // 3, rng.randrange(600, 2_000), rng.choice((0, 0.5, 1))) for index in range(count)
    ]


def test_it_gives_the_figures_of_glickmans_worked_example():
    games = [(Strength(1400, 30), 1), (Strength(1550, 100), 0), (Strength(1700, 300), 0)]
    after = after_period(Strength(1500, 200, 0.06), games)
    # His figures come from rounded steps.
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_an_upset_raises_the_volatility():
    assert after_period(Strength(1000, 40), [(Strength(2000, 30), 1)] * 5).volatility > 0.06


def test_a_win_never_lowers_a_rating_and_a_loss_never_raises_it():
    matches = random_matches(1_000)
    for match, (before, after) in zip(matches, pairwise(steps_through(matches)), strict=True):
        change = after.strength.rating - before.strength.rating
        if match.score == 1:
            assert change > 0
        elif match.score == 0:
            assert change < 0


def test_time_away_leaves_the_rating_and_lets_the_next_match_move_it_further():
    settled = steps_through([Match(0, 1000, index % 2) for index in range(40)])[-1]
    assert after_rest(settled.strength, 30).rating == settled.strength.rating
    soon, later, years = (after_match(settled, Match(days * DAY, 1000, 1)) for days in (0, 200, 20_000))
    assert settled.rating < soon.rating < later.rating < years.rating
    assert years.strength.deviation < NEWCOMER.deviation


@pytest.mark.parametrize("score", [0, 1])
def test_a_long_run_of_one_result_stays_within_bounds(score):
    matches = [Match(index * 400 * DAY, (600, 2_000)[score], score) for index in range(1_000)]
    assert all(LOWEST_RATING <= step.rating < 4_000 for step in steps_through(matches))


def test_a_match_that_arrives_late_gives_what_it_would_have_given_on_time():
    matches = random_matches(650)
    steps_through(matches[:30] + matches[31:])
    steps_through(matches[:450])
    steps = [Step()]
    for match in matches:
        steps.append(after_match(steps[-1], match))
    assert steps_through(matches) == steps


def test_model_players_mostly_settle_within_a_step_of_their_strength_in_15_matches():
    players = list(ratings_in("classic"))[:4]
    with model_games() as score_of:
        settled = [
            is_within_a_step("classic", player, rating_reached(score_of, "classic", player, run, 20))
            for player in players
            for run in range(10)
        ]
    assert sum(settled) >= 0.7 * len(settled)
