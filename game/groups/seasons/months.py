"""Months, each known by its first day, and which days still take results."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, timezone

from django.conf import settings

from game import clock
from game.together.daily.deals import DAYS_TO_POST

ONE_DAY = timedelta(days=1)
_FIRST_ZONE = timezone(timedelta(hours=14))
# A result that was let in at the last moment is committed well within this.
_SETTLING_MS = 10 * clock.MINUTE


def month_of(day: date) -> date:
    return day.replace(day=1)


def month_after(month: date) -> date:
    return month_of(month + timedelta(days=31))


def month_before(month: date) -> date:
    return month_of(month - ONE_DAY)


def last_day_of(month: date) -> date:
    return month_after(month) - ONE_DAY


def months_from(first: date, last: date) -> Iterator[date]:
    month = month_of(first)
    while month <= last:
        yield month
        month = month_after(month)


def end_of(month: date) -> int:
    """The first moment at which it is over for anyone."""
    midnight = datetime.combine(month_after(month), time(), settings.DAILY_ZONE or _FIRST_ZONE)
    return round(midnight.timestamp() * 1000)


def first_open_day(ms_ago: int = 0) -> date:
    """A day closes with its public ranking, at one moment for everyone."""
    return clock.date_at(clock.now() - ms_ago, settings.DAILY_ZONE or UTC) - DAYS_TO_POST * ONE_DAY


def first_open_month() -> date:
    return month_of(first_open_day())


def last_settled_day() -> date:
    return first_open_day(_SETTLING_MS) - ONE_DAY
