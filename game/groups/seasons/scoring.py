"""How days add up to a season. A change needs a migration that clears the stored `Season` rows."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from statistics import median

import msgspec

BEST_DAYS = 20
USUAL_OF = 5
"""A member's usual score is the median of this many before."""

Entry = tuple[int, int, bool, bool]
"""A member's row id, their score on some day, whether it is clean, and whether it is above their usual."""


class Tally(msgspec.Struct, array_like=True):
    days: list[int] = []
    """The points of each day played."""
    climbs: int = 0
    """How many of them were above the member's usual score."""

    @property
    def points(self) -> int:
        return sum(self.days if len(self.days) <= BEST_DAYS else sorted(self.days)[-BEST_DAYS:])


Tallies = dict[int, Tally]


def add_day(tallies: Tallies, entries: Sequence[Entry]) -> None:
    """A point for playing, and one for everyone beaten."""
    scores = sorted(score if is_clean else -1 for _, score, is_clean, _ in entries)
    for member_id, score, is_clean, is_above_usual in entries:
        tally = tallies.get(member_id) or tallies.setdefault(member_id, Tally())
        tally.days.append(1 + bisect_left(scores, score) if is_clean else 1)
        tally.climbs += is_above_usual


def above_usual(results: Iterable[tuple[int, bool]]) -> list[bool]:
    """Takes one member's scores in order, each with whether it is clean. The first has no usual to beat."""
    earlier: list[int] = []
    verdicts = []
    for score, is_clean in results:
        verdicts.append(is_clean and bool(earlier) and score > median(earlier[-USUAL_OF:]))
        if is_clean:
            earlier.append(score)
    return verdicts
