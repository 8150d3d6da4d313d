"""A week's ranking: each player's posted scores in one edition, added up from Monday to Sunday."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Max, QuerySet, Sum

from game import models
from game.store.players import PlayerRef
from game.together.ranking import place_among, ranked

TOTALS_SHOWN = 10


class Total(NamedTuple):
    player_id: int
    score: int
    days: int


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def week_ranking(daily: models.Daily, viewer: PlayerRef | None) -> list[tuple[int, Total, str]]:
    """The place, total and name of the best and of the viewer, in at most four queries."""
    totals = _totals(daily)
    # Of equal totals, the one that was reached first.
    best = totals.alias(reached=Max("ended")).order_by("-total", "reached", "player_id")[:TOTALS_SHOWN]
    rows = ranked(map(Total._make, best))
    if viewer and all(total.player_id != viewer.id for _place, total in rows):
        for own in map(Total._make, totals.filter(player_id=viewer.id)):
            rows.append((place_among(totals, own.score, by="total"), own))
    # Each goes under the name of their latest score that week.
    listed = _entries(daily).filter(player_id__in=[total.player_id for _place, total in rows])
    names = dict(listed.order_by("daily__day").values_list("player_id", "name"))
    return [(place, total, names.get(total.player_id, "")) for place, total in rows]


def _entries(daily: models.Daily) -> QuerySet[models.Attempt]:
    monday = monday_of(daily.day)
    week = models.Daily.objects.filter(slug=daily.slug, day__range=(monday, monday + timedelta(days=6)))
    return models.Attempt.objects.filter(daily__in=week, posted=True)


def _totals(daily: models.Daily) -> QuerySet[Any]:
    return _entries(daily).values_list("player_id").annotate(total=Sum("score"), days=Count("*"))
