"""How rooms add up to a term. Places count and scores do not, since rooms differ in length and in luck."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

FIRST_POINTS, LAST_POINTS = 100, 10
FEWEST_PLAYERS = 2


class Result(NamedTuple):
    score: int
    place: int
    points: int


def room_results(scores: Mapping[int, int]) -> dict[int, Result]:
    """Points fall in even steps from the first place to the last, and a tie shares those of its places."""
    if len(scores) < FEWEST_PLAYERS:
        return {}
    by_score, ahead = {}, 0
    for score, tied in sorted(Counter(scores.values()).items(), reverse=True):
        lost = _divided((FIRST_POINTS - LAST_POINTS) * (2 * ahead + tied - 1), 2 * (len(scores) - 1))
        by_score[score] = Result(score, ahead + 1, FIRST_POINTS - lost)
        ahead += tied
    return {member_id: by_score[score] for member_id, score in scores.items()}


def term_points(points: int, rooms: int, most_rooms: int) -> int:
    """A member's average, so an absence costs nothing. One lucky room must not win the term, so it is taken
    over at least half as many rooms as anyone has played."""
    return _divided(points, max(rooms, (most_rooms + 1) // 2, 1))


def _divided(amount: int, by: int) -> int:
    """To the nearest whole number, and a half upward."""
    return (2 * amount + by) // (2 * by)
