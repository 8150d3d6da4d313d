"""Who played lately, and how much. It reads the runs' summaries, and never their logs."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from django.db.models import Count

from game import clock, models
from game.owner.players import Person, people
from game.store.database import sql

DAYS = 30
_KEENEST = 5
_BAR_STEP, _HEIGHT = 10, 80
# A game counts on the day of its first move, and its player also on the day when they last had it open.
_VISITS = (
    "WITH visit AS ("
    "SELECT player_id,(created-%s)/%s AS day,1 AS games FROM game_run WHERE seq>0 AND created>=%s UNION ALL "
    "SELECT player_id,(touched-%s)/%s,0 FROM game_run WHERE seq>0 AND touched>=%s) "
    "SELECT day,COUNT(DISTINCT player_id),SUM(games) FROM visit GROUP BY day "
    "UNION ALL SELECT -1,COUNT(DISTINCT player_id),SUM(games) FROM visit"
)
_WHOLE_PERIOD = -1


class Day(NamedTuple):
    date: date
    players: int
    games: int
    x: int
    height: int

    @property
    def y(self) -> int:
        return _HEIGHT - self.height


@dataclass(frozen=True)
class Activity:
    days: list[Day]
    players: int
    games: int
    most_games: int
    """On one day."""
    keenest: list[tuple[Person, int]]
    """Each with their games."""

    @property
    def today(self) -> Day:
        return self.days[-1]


def activity(zone: tzinfo) -> Activity:
    today = clock.date_at(clock.now(), zone)
    first = today - timedelta(days=DAYS - 1)
    start = int(datetime.combine(today, time(), zone).timestamp()) * 1000 - (DAYS - 1) * clock.DAY
    rows = sql.fetch(_VISITS, [start, clock.DAY, start] * 2)
    counts = {day: (players, int(games or 0)) for day, players, games in rows}
    daily = [counts.get(index, (0, 0)) for index in range(DAYS)]
    most = max(games for _players, games in daily)
    days = [
        Day(
            first + timedelta(days=index), *day, index * _BAR_STEP, 2 + (_HEIGHT - 2) * day[1] // max(most, 1)
        )
        for index, day in enumerate(daily)
    ]
    runs = models.Run.objects.filter(seq__gt=0, created__gte=start).values_list("player_id")
    games = dict(runs.annotate(games=Count("pk")).order_by("-games", "player_id")[:_KEENEST])
    keenest = [(person, games[person.number]) for person in people(list(games))]
    return Activity(days, *counts[_WHOLE_PERIOD], most, keenest)
