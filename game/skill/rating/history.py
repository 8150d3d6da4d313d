"""A rating after each of a player's matches. It depends on nothing but the matches and their order."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from game.clock import DAY
from game.skill.rating.glicko import Strength, after_period, after_rest

# Near the middle of the opponents, and unsure enough to reach either end in a few matches.
NEWCOMER = Strength(1200, 500)
FIRST_OPPONENT_NEAR = 900
"""A first match should be a gentle one."""
LOWEST_RATING = 100
_OPPONENT_DEVIATION = 30
_MATCHES_PER_BLOCK = 200


class Match(NamedTuple):
    at: int
    opponent_rating: int
    score: float
    """1 for a win, 0.5 for a tie, or 0."""


class Step(NamedTuple):
    """Where a player stands after a match."""

    strength: Strength = NEWCOMER
    at: int | None = None
    """When that match began."""

    @property
    def rating(self) -> int:
        return round(self.strength.rating)


def after_match(step: Step, match: Match) -> Step:
    """A match is one rating period, and so is each whole day without one."""
    before = step.strength
    if step.at is not None and match.at - step.at >= DAY:
        rested = after_rest(before, (match.at - step.at) // DAY)
        before = rested._replace(deviation=min(rested.deviation, NEWCOMER.deviation))
    after = after_period(before, [(Strength(match.opponent_rating, _OPPONENT_DEVIATION), match.score)])
    if after.rating < LOWEST_RATING:
        after = after._replace(rating=LOWEST_RATING)
    return Step(after, match.at)


def suggested_opponent(step: Step, ratings: Mapping[str, int]) -> str:
    """The nearest. An even match is the best game, and tells the most about the player."""
    wanted = FIRST_OPPONENT_NEAR if step.at is None else step.rating
    return min(ratings, key=lambda opponent: abs(ratings[opponent] - wanted))


def steps_through(matches: Sequence[Match]) -> list[Step]:
    """A newcomer's, and then one for each match."""
    steps = [Step()]
    for start in range(0, len(matches), _MATCHES_PER_BLOCK):
        block = tuple(matches[start : start + _MATCHES_PER_BLOCK])
        walk = _remembered_walk if len(block) == _MATCHES_PER_BLOCK else _walk
        steps += walk(steps[-1], block)
    return steps


def _walk(step: Step, matches: tuple[Match, ...]) -> tuple[Step, ...]:
    return tuple(accumulate(matches, after_match, initial=step))[1:]


# A block is known by all that decides it, so a match that arrives late cannot leave anything stale.
_remembered_walk = lru_cache(maxsize=150)(_walk)
