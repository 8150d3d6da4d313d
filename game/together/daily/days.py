"""The days that a player has played: how many in a row, and as a calendar."""

from datetime import date, timedelta
from typing import NamedTuple

from game import models
from game.store.players import PlayerRef
from game.together.daily.marks import Marks
from game.together.daily.week import monday_of

CALENDAR_WEEKS = 4


class Day(NamedTuple):
    date: date
    is_played: bool
    medal: str


def days_played(player_id: int) -> set[date]:
    attempts = models.Attempt.objects.filter(player_id=player_id, run__started=True)
    imported = models.ImportedDay.objects.filter(player_id=player_id).values_list("day", flat=True)
    return set(attempts.values_list("daily__day", flat=True).union(imported))


def days_in_a_row(played: set[date], until: date) -> int:
    """In any edition. The last day may still be played, so missing it does not break the row."""
    day, count = until if until in played else until - timedelta(days=1), 0
    while day in played:
        day, count = day - timedelta(days=1), count + 1
    return count


def calendar(player: PlayerRef | None, played: set[date], until: date) -> list[list[Day]]:
    """Whole weeks, ending with the one that holds that day. A day shows its best medal in any edition."""
    first = monday_of(until) - timedelta(weeks=CALENDAR_WEEKS - 1)
    dates = [first + timedelta(days=offset) for offset in range(7 * CALENDAR_WEEKS)]
    results = models.Attempt.objects.filter(
        player_id=player.id if player else 0, daily__day__range=(first, dates[-1]), daily__gold__gt=0
    ).values_list("daily__day", "score", "daily__bronze", "daily__silver", "daily__gold")
    won = {(day, Marks(*marks).medal_for(score)) for day, score, *marks in results}
    days = [
        Day(day, day in played, next((medal for medal in Marks._fields[::-1] if (day, medal) in won), ""))
        for day in dates
    ]
    return [days[start : start + 7] for start in range(0, len(days), 7)]
