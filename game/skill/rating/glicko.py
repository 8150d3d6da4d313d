"""Glicko-2, by Mark Glickman. The Greek names are those of his description of it."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

_SCALE = 400 / math.log(10)
_TAU = 0.5
"""How fast the volatility may change."""
_TOLERANCE = 1e-6


class Strength(NamedTuple):
    rating: float
    deviation: float
    """The standard deviation of the rating."""
    volatility: float = 0.06
    """How much the true strength is thought to wander in one rating period."""


def after_period(player: Strength, games: Sequence[tuple[Strength, float]]) -> Strength:
    """A period has one game or more, each an opponent and a score: 1 for a win, 0.5 for a tie, or 0."""
    information = surprise = 0.0
    for opponent, score in games:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(weight * (opponent.rating - player.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    phi_squared = (player.deviation / _SCALE) ** 2
    sigma = _next_volatility(player.volatility, phi_squared + 1 / information, surprise / information)
    phi_squared = 1 / (1 / (phi_squared + sigma**2) + information)
    return Strength(player.rating + _SCALE * phi_squared * surprise, _SCALE * math.sqrt(phi_squared), sigma)


def after_rest(player: Strength, periods: int) -> Strength:
    """Periods with no game leave the rating alone, and make it less sure."""
    variance = player.deviation**2 + periods * (_SCALE * player.volatility) ** 2
    return Strength(player.rating, math.sqrt(variance), player.volatility)


def _next_volatility(sigma: float, variance: float, delta: float) -> float:
    """`variance` is that of the rating plus that of `delta`, the change that the games alone suggest."""
    start = math.log(sigma**2)

    def slope(x: float) -> float:
        total = variance + math.exp(x)
        return math.exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / _TAU**2

    if delta**2 > variance:
        bound = math.log(delta**2 - variance)
    else:
        bound = start - _TAU
        while slope(bound) < 0:
            bound -= _TAU
    return math.exp(_root_between(slope, start, bound) / 2)


def _root_between(function: Callable[[float], float], a: float, b: float) -> float:
    """By the Illinois method."""
    at_a, at_b = function(a), function(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = function(c)
        if at_c * at_b <= 0:
            a, at_a = b, at_b
        else:
            at_a /= 2
        b, at_b = c, at_c
    return a
