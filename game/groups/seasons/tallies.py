"""Reads a month as its stored closed days and the few results since, so that history costs a page nothing."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import date

import msgspec
from django.db.models import QuerySet

from game import models
from game.groups.seasons import months
from game.groups.seasons.scoring import Entry, Tallies, add_day
from game.players.membership import lock_groups
from game.store.database import sql
from game.store.database.steps import in_order

_decode = msgspec.json.Decoder(Tallies).decode

Key = tuple[int, date]
"""A group's row id and a month."""


@dataclass
class Month:
    stored: str = "{}"
    days: dict[date, list[Entry]] = field(default_factory=dict)
    """Those that are not in `stored`."""

    def tallies(self, shows: Callable[[date], bool] = lambda day: True) -> Tallies:
        tallies = _decode(self.stored)
        for day in sorted(filter(shows, self.days)):
            add_day(tallies, self.days[day])
        return tallies


def read_months(keys: Collection[Key]) -> dict[Key, Month]:
    """In two queries at most."""
    found, unread = {key: Month() for key in keys}, {key: key[1] for key in keys}
    for group_id, month, through, stored in _stored(keys).values_list("group", "month", "through", "tallies"):
        if (group_id, month) in found:
            found[group_id, month].stored, unread[group_id, month] = stored, through + months.ONE_DAY
    spans = [(group_id, first, months.last_day_of(month)) for (group_id, month), first in unread.items()]
    for (group_id, day), entries in read_days(spans).items():
        found[group_id, months.month_of(day)].days[day] = entries
    return found


def read_days(spans: Iterable[tuple[int, date, date]]) -> dict[tuple[int, date], list[Entry]]:
    """Takes groups, each with a first and a last day. The ORM would double the cost of each row."""
    spans = [span for span in spans if span[1] <= span[2]]
    if not spans:
        return {}
    rows = sql.fetch(
        "SELECT group_id, day, member_id, score, is_clean, is_above_usual FROM game_dailyresult WHERE "
        + " OR ".join(["(group_id = %s AND day BETWEEN %s AND %s)"] * len(spans)),
        [value for span in spans for value in span],
    )
    days: dict[tuple[int, date], list[Entry]] = {}
    for row in rows:
        days.setdefault(row[:2], []).append(row[2:])
    return days


def _stored(keys: Collection[Key]) -> QuerySet[models.Season]:
    return models.Season.objects.filter(
        group_id__in={group_id for group_id, _ in keys},
        month__in={month for _, month in keys},
        through__lte=months.last_settled_day(),
    )


def months_of(group: models.Group, last: date) -> list[date]:
    """From that of its first result to that of this day."""
    first = group.daily_results.order_by("day").values_list("day", flat=True).first()
    return list(months.months_from(first, last)) if first else []


def catch_up(groups: Collection[models.Group]) -> None:
    """Stores the days that have closed. It writes once a day for a group, and otherwise costs one query."""
    settled = months.last_settled_day()
    latest = models.Season.objects.filter(group__in=groups, month=months.month_of(settled), through=settled)
    fresh = set(latest.values_list("group_id", flat=True))
    for group in groups:
        if group.pk not in fresh:
            have = dict(group.seasons.values_list("month", "through"))
            for month in sorted({*months_of(group, settled), months.month_of(settled)}):
                if have.get(month) != (through := min(settled, months.last_day_of(month))):
                    _store(group.pk, month, through)


def _store(group_id: int, month: date, through: date) -> None:
    with in_order():
        if lock_groups([group_id]):
            sums = {"through": through, "tallies": added_up(group_id, month, through)}
            models.Season.objects.update_or_create(group_id=group_id, month=month, defaults=sums)


def added_up(group_id: int, month: date, through: date) -> str:
    days = {day: entries for (_, day), entries in read_days([(group_id, month, through)]).items()}
    return msgspec.json.encode(dict(sorted(Month(days=days).tallies().items()))).decode()
