"""The days that a player has played: how many in a row, and as a calendar."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from itertools import product
from typing import NamedTuple

from django.conf import settings
from django.db.models import BigIntegerField, SmallIntegerField, Value

from game import clock, models
from game.store.players import PlayerRef
from game.together.daily import deals
from game.together.daily.attempts import attempts_of, standing_by_day
from game.together.daily.marks import Marks
from game.together.daily.week import monday_of

CALENDAR_WEEKS = 4
_ONE_DAY = timedelta(days=1)
_MARKS_SECONDS = 1


class Day(NamedTuple):
    date: date
    is_played: bool
    medal: str


class Visit(NamedTuple):
    """When and where a day's game was begun."""

    at: int
    zone: tzinfo


Played = Mapping[date, list[Visit]]


def days_played(player_id: int) -> dict[date, list[Visit]]:
    attempts = models.Attempt.objects.filter(player_id=player_id, run__started=True)
    imported = models.ImportedDay.objects.filter(player_id=player_id).values_list(
        "day", Value(0, BigIntegerField()), Value(0, SmallIntegerField())
    )
    played: dict[date, list[Visit]] = {}
    for day, at, offset in attempts.values_list("daily__day", "run__created", "utc_offset").union(imported):
        visits = played.setdefault(day, [])
        if at:
            visits.append(Visit(at, _zone_at(offset)))
    return played


def _zone_at(offset: int | None) -> tzinfo:
    """A day from before offsets were kept was the site's."""
    return (settings.DAILY_ZONE or UTC) if offset is None else timezone(timedelta(minutes=offset))


def days_in_a_row(played: Played, until: date) -> int:
    """In any edition. The last day may still be played, so missing it does not break the row."""
    day, count, visits = until, int(until in played), played.get(until, [])
    if until == deals.today():
        visits = visits or [Visit(clock.now(), deals.players_zone())]
        # Someone who has travelled west may have played a date that has yet to come there.
        count += sum(until + ahead * _ONE_DAY in played for ahead in (1, 2))
    while earlier := _day_before(played, day, visits):
        day, count, visits = earlier, count + 1, played[earlier]
    return count


def _day_before(played: Played, day: date, visits: list[Visit]) -> date | None:
    """The one that leads up to it in a row. A date that was lost by travelling east is no gap."""
    if day.toordinal() < 3:
        return None
    skipped, earlier = day - _ONE_DAY, day - 2 * _ONE_DAY
    if skipped in played:
        return skipped
    journeys = () if settings.DAILY_ZONE else product(played.get(earlier, []), visits)
    return earlier if any(_lost_by_moving_east(skipped, *each) for each in journeys) else None


def _lost_by_moving_east(day: date, before: Visit, after: Visit) -> bool:
    """Whether either visit was on that date where the other took place."""
    moment = datetime.fromtimestamp(after.at / 1000, UTC)
    here, there = (moment.astimezone(visit.zone).replace(tzinfo=None) for visit in (after, before))
    return here > there and day in (clock.date_at(before.at, after.zone), there.date())


def calendar(player: PlayerRef | None, played: Played, until: date) -> list[list[Day]]:
    """Whole weeks, ending with the one that holds that day. A day shows its best medal in any edition."""
    first = monday_of(until) - timedelta(weeks=CALENDAR_WEEKS - 1)
    dates = [first + timedelta(days=offset) for offset in range(7 * CALENDAR_WEEKS)]
    results = standing_by_day(attempts_of(player).filter(daily__day__range=(first, dates[-1]), ended__gt=0))
    deals.fill_in_marks([each.daily for each in results], _MARKS_SECONDS)
    won = {
        (each.daily.day, deals.stored_marks(each.daily).medal_for(each.score))
        for each in results
        if each.daily.gold
    }
    days = [
        Day(day, day in played, next((medal for medal in Marks._fields[::-1] if (day, medal) in won), ""))
        for day in dates
    ]
    return [days[start : start + 7] for start in range(0, len(days), 7)]
