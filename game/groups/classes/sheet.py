"""A term as a spreadsheet, with a row for each member."""

from collections import defaultdict

from django.db.models import Avg, Count, Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game import clock, models
from game.groups.classes import table
from game.groups.classes.columns import Column, suppliers
from game.groups.classes.terms import Term
from game.groups.seasons.sight import sights_of
from game.views.spreadsheet import Row


def heading_and_rows(term: Term, leader: models.Member) -> tuple[Row, list[Row]]:
    until = term.ended or clock.now() + 1
    columns = [*_rooms(term, leader), *_dailies(term, leader, until)]
    columns += [column for supplier in suppliers for column in supplier(term.group, term.began, until)]
    heading = [pgettext("in a ranking", "Place"), _("Name"), _("Term points"), _("Rooms played")]
    rows: list[Row] = [
        [
            *(place or "", standing.name, standing.score if place else "", standing.rooms),
            *(column.cells.get(standing.member.pk, "") for column in columns),
        ]
        for place, standing in table.standings(term, with_absent=True)
    ]
    return heading + [column.heading for column in columns], rows


def _rooms(term: Term, leader: models.Member) -> list[Column]:
    scores: dict[int, dict[int, int]] = defaultdict(dict)
    results = models.RoomResult.objects.filter(room__group=term.group, room__term=term.number)
    for room_id, member_id, score in results.values_list("room_id", "member_id", "score"):
        scores[room_id][member_id] = score
    return [Column(_heading_of(room), scores[room.played.pk]) for room in table.rooms_of(term, leader)[::-1]]


def _heading_of(room: table.ListedRoom) -> str:
    heading = f"{room.title} {clock.date_at(room.played.ended, timezone.get_current_timezone())}"
    return heading if room.played.is_counted else f"{heading} ({_('Left out')})"


def _dailies(term: Term, leader: models.Member, until: int) -> list[Column]:
    """Without any day whose scores the leader may not see yet."""
    played = models.DailyResult.objects.filter(
        group=term.group, is_clean=True, ended__gte=term.began, ended__lt=until
    )
    sight = sights_of([leader])[leader.pk]
    unseen = [day for day in played.values_list("day", flat=True).distinct() if not sight.shows(day)]
    sums = played.exclude(day__in=unseen).values_list("member_id").order_by()
    rows = list(sums.annotate(Count("pk"), Avg("score"), Max("score")))
    headings = (_("Daily games"), _("Average daily score"), _("Best daily score"))
    return [Column(words, {row[0]: round(row[at]) for row in rows}) for at, words in enumerate(headings, 1)]
