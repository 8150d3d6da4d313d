"""Which habit has cost most. One is named only if it recurs and clearly leads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.skill.habits.reports import Cost, Habit

GAMES_WEIGHED = 20
FEWEST_GAMES = 3
_FEWEST_HANDS = 20
_LEAD = 1.25
"""How many times the next habit's cost the first must have."""


class Diagnosis(NamedTuple):
    games: int
    is_enough: bool
    """Whether there is enough play to tell."""
    habit: Habit | None = None
    """None if nothing stands out."""
    games_with_it: int = 0


def diagnose(games: Sequence[tuple[int, Mapping[Habit, Cost]]]) -> Diagnosis:
    """Takes each game's number of rated hands, and its habits."""
    hands = sum(count for count, _habits in games)
    if len(games) < FEWEST_GAMES or hands < _FEWEST_HANDS:
        return Diagnosis(len(games), False)
    costs: Counter[Habit] = Counter()
    for _count, habits in games:
        costs.update({habit: each.cost for habit, each in habits.items()})
    for habit, cost in costs.most_common(1):
        seen = sum(habit in habits for _count, habits in games)
        next_cost = max((each for other, each in costs.items() if other != habit), default=0)
        if seen >= FEWEST_GAMES and cost >= _LEAD * next_cost:
            return Diagnosis(len(games), True, habit, seen)
    return Diagnosis(len(games), True)
