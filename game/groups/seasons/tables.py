"""A day and a month as one member sees them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple, TypeVar

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game import models
from game.groups.seasons import months
from game.groups.seasons.rows import Person, Row, draw_rows
from game.groups.seasons.scoring import Entry, Tallies
from game.groups.seasons.sight import Sight
from game.players.membership import may_see_results_of_others
from game.store.database import sql
from game.together.race.rules.equal_names import numbered
from game.together.ranking import ranked

_BRIEF_ROWS = 5


class Line(NamedTuple):
    person: Person
    is_own: bool
    place: int
    """0, as the points are, if the table is hidden from the viewer."""
    points: int
    days: int
    climbs: int

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def score(self) -> int:
        return self.points


Listed = TypeVar("Listed", Row, Line)


def split(listed: Sequence[Listed], most: int) -> tuple[list[Listed], list[Listed]]:
    """The first few with the viewer's own, and the rest. One is never left over alone."""
    if len(listed) <= most + 1:
        return list(listed), []
    rest = [each for each in listed[most:] if not each.is_own]
    return [each for index, each in enumerate(listed) if index < most or each.is_own], rest


@dataclass(frozen=True)
class Day:
    viewer: models.Member
    day: date
    rows: list[Row]
    is_covered: bool
    """The viewer has yet to finish its game."""

    @cached_property
    def played(self) -> int:
        return sum(row.has_played for row in self.rows)

    @cached_property
    def own(self) -> Row | None:
        return next((row for row in self.rows if row.is_own), None)

    def draw(self, rows: Sequence[Row]) -> SafeString:
        return draw_rows(rows, self.viewer.group.token, has_crown=self.played > 1)

    def brief_rows(self) -> SafeString:
        """The first of those who have played, and the viewer's own."""
        return self.draw(split([row for row in self.rows if row.has_played or row.is_own], _BRIEF_ROWS)[0])


@dataclass(frozen=True)
class Table:
    viewer: models.Member
    month: date
    lines: list[Line]
    is_whole: bool
    """False if it leaves out a day that is covered for the viewer."""

    @property
    def address(self) -> str:
        return reverse("season", args=[self.viewer.group.token, self.month.isoformat()[:7]])

    @property
    def brief_lines(self) -> list[Line]:
        return split(self.lines, _BRIEF_ROWS)[0]

    @property
    def is_final(self) -> bool:
        return self.month < months.first_open_month()

    @cached_property
    def winners(self) -> list[Line]:
        """Nobody wins alone."""
        return [line for line in self.lines if line.place == 1] if len(self.lines) > 1 else []

    @cached_property
    def climbers(self) -> list[Line]:
        """Of the others, those who most often beat their own usual score."""
        others = [line for line in self.lines if line.place > 1 and line.climbs]
        most = max((line.climbs for line in others), default=0)
        return [line for line in others if line.climbs == most]


def people_in(group_ids: Collection[int], present_at: int = 0) -> dict[int, list[Person]]:
    """Those who play in each group, with any who have left since that moment."""
    people: dict[int, list[Person]] = {group_id: [] for group_id in group_ids}
    rows = sql.fetch(
        'SELECT group_id, id, number, name, namesakes, player_id, "left" FROM game_member'
        f" WHERE group_id IN ({', '.join(['%s'] * len(people))}) AND plays"
        ' AND (player_id IS NOT NULL OR "left" >= %s) ORDER BY number',
        [*people, present_at or 2**62],
    )
    for group_id, member_id, number, name, namesakes, player_id, left in rows:
        if player_id is None:
            name = _("A player who left")
        else:
            name = numbered(name or _("Player %(number)s") % {"number": number}, namesakes)
        people[group_id].append(Person(member_id, number, name, left))
    return people


def day_for(
    viewer: models.Member, sight: Sight, day: date, people: Sequence[Person], entries: Sequence[Entry]
) -> Day:
    """While it is covered, not even the order of its rows depends on the scores."""
    own_id, is_open, is_covered = viewer.pk, may_see_results_of_others(viewer), not sight.shows(day)
    by_member = {entry[0]: entry for entry in entries}
    clean, others, waiting = [], [], []
    for person in people:
        is_own = person.id == own_id
        if person.left or not (is_open or is_own):
            continue
        if (entry := by_member.get(person.id)) is None:
            waiting.append(Row(person, is_own, False))
        elif is_covered:
            others.append(Row(person, is_own, True))
        elif entry[2]:
            clean.append(Row(person, is_own, True, 0, entry[1]))
        else:
            others.append(Row(person, is_own, True, 0, entry[1], False))
    placed = [row._replace(place=place * is_open) for place, row in ranked(clean)]
    return Day(viewer, day, placed + others + waiting, is_covered)


def table_for(
    viewer: models.Member, month: date, people: Sequence[Person], tallies: Tallies, *, is_whole: bool
) -> Table:
    if may_see_results_of_others(viewer):
        return open_table(viewer, month, people, tallies, is_whole=is_whole)
    # Points would tell how many they have beaten.
    own = [
        (person, tallies[person.id]) for person in people if person.id == viewer.pk and person.id in tallies
    ]
    lines = [Line(person, True, 0, 0, len(tally.days), tally.climbs) for person, tally in own]
    return Table(viewer, month, lines, is_whole=True)


def open_table(
    viewer: models.Member, month: date, people: Sequence[Person], tallies: Tallies, *, is_whole: bool = True
) -> Table:
    """Whoever was still in the group at the month's end keeps their place in it."""
    own_id, end = viewer.pk, months.end_of(month)
    entrants = [
        Line(person, person.id == own_id, 0, tally.points, len(tally.days), tally.climbs)
        for person in people
        if (tally := tallies.get(person.id)) and not 0 < person.left < end
    ]
    return Table(viewer, month, [line._replace(place=place) for place, line in ranked(entrants)], is_whole)
