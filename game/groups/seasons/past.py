"""Seasons other than the one on a group's page."""

from collections.abc import Sequence
from datetime import date

from game import models
from game.groups.seasons import months
from game.groups.seasons.overview import seen_table
from game.groups.seasons.sight import sights_of
from game.groups.seasons.tables import Table, people_in
from game.groups.seasons.tallies import months_of, read_months
from game.together.daily import deals


def tables_of(places: Sequence[models.Member], wanted: Sequence[date]) -> list[Table]:
    """Each of those months in each of one player's groups."""
    if not places or not wanted:
        return []
    sights = sights_of(places)
    people = people_in({place.group_id for place in places}, months.end_of(min(wanted)))
    read = read_months([(place.group_id, month) for place in places for month in wanted])
    return [
        seen_table(place, sights[place.pk], month, people[place.group_id], read[place.group_id, month])
        for place in places
        for month in wanted
    ]


def last_seasons(places: Sequence[models.Member]) -> list[tuple[models.Member, Table]]:
    """Last month, wherever it had a winner whom the viewer may know."""
    tables = tables_of(places, [months.month_before(months.month_of(deals.today()))])
    return [(table.viewer, table) for table in tables if table.is_whole and table.winners]


def finished_months(group: models.Group) -> list[date]:
    """The latest first."""
    return months_of(group, months.month_of(deals.today()) - months.ONE_DAY)[::-1]
