"""Today and this month in each of one player's groups, in the same few queries however many there are."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.urls import reverse

from game import models
from game.groups.roster.locks import group_topic
from game.groups.seasons import months
from game.groups.seasons.rows import Person
from game.groups.seasons.sight import Sight, sights_of
from game.groups.seasons.tables import Day, Table, day_for, people_in, table_for
from game.groups.seasons.tallies import Month, read_days, read_months
from game.players.membership import may_see_results_of_others
from game.store.editions import find_edition
from game.together.daily import deals

CELEBRATED_DAYS = 7


@dataclass(frozen=True)
class Overview:
    viewer: models.Member
    sight: Sight
    today: Day
    month: Table
    last_month: Table | None
    """In the first days of a month, if it had a winner."""

    @property
    def group(self) -> models.Group:
        return self.viewer.group

    @property
    def topics(self) -> set[str]:
        return {group_topic(self.viewer.group_id)}

    @property
    def is_open(self) -> bool:
        return may_see_results_of_others(self.viewer)

    @property
    def play_address(self) -> str:
        """Empty unless today's game waits for the viewer."""
        is_waiting = self.today.is_covered and find_edition(self.group.slug)
        return reverse("daily", args=[self.group.slug]) if is_waiting else ""

    @property
    def unfinished(self) -> date | None:
        """An earlier day that stays covered, as their game of it can still count."""
        earlier = [day for day in self.sight.under_way if day < self.sight.today]
        return min(earlier, default=None) if self.sight.plays else None


def overviews(places: Sequence[models.Member]) -> list[Overview]:
    """It writes nothing. A page calls `tallies.catch_up` first, which keeps this quick."""
    if not places:
        return []
    today, sights = deals.today(), sights_of(places)
    this = months.month_of(today)
    last = months.month_before(this) if today.day <= CELEBRATED_DAYS else None
    people = people_in({place.group_id for place in places}, months.end_of(last or this))
    read = read_months([(place.group_id, month) for place in places for month in (this, last) if month])
    found = []
    for place in places:
        sight, members, now = sights[place.pk], people[place.group_id], read[place.group_id, this]
        ended = seen_table(place, sight, last, members, read[place.group_id, last]) if last else None
        day = day_for(place, sight, today, members, now.days.get(today, []))
        celebrated = ended if ended and ended.is_whole and ended.winners else None
        found.append(Overview(place, sight, day, seen_table(place, sight, this, members, now), celebrated))
    return found


def seen_table(
    viewer: models.Member, sight: Sight, month: date, people: Sequence[Person], read: Month
) -> Table:
    is_whole = all(map(sight.shows, read.days))
    return table_for(viewer, month, people, read.tallies(sight.shows), is_whole=is_whole)


def days_on(places: Sequence[models.Member], day: date) -> list[Day]:
    """One day alone, in each of one player's groups."""
    if not places:
        return []
    sights, people = sights_of(places), people_in({place.group_id for place in places})
    entries = read_days((place.group_id, day, day) for place in places)
    return [
        day_for(place, sights[place.pk], day, people[place.group_id], entries.get((place.group_id, day), []))
        for place in places
    ]
