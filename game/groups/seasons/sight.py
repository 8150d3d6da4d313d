"""Which days a member may see. One is covered until they finish its game or can no longer play it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from game import models
from game.groups.seasons import months
from game.together.daily import deals


class Sight(NamedTuple):
    today: date
    plays: bool
    finished: frozenset[date]
    """Among the days that are still open, as is the next."""
    under_way: frozenset[date]

    def shows(self, day: date) -> bool:
        """The others' scores, and what follows from them. A leader who does not play always sees them."""
        return not self.plays or self.shows_boards(day)

    def shows_boards(self, day: date) -> bool:
        return day in self.finished or (day < self.today and day not in self.under_way)


def sights_of(places: Sequence[models.Member]) -> dict[int, Sight]:
    """By the row id of each of one player's places. It leaves out the rule of the hidden table."""
    if not places:
        return {}
    first = months.first_open_day()
    attempts = models.Attempt.objects.filter(
        player_id=places[0].player_id or 0, daily__day__gte=first, daily__imported=False
    )
    tries = list(attempts.values_list("daily__slug", "daily__day", "ended"))
    # A place that has moved to a new device has results without tries.
    results = models.DailyResult.objects.filter(member__in=places, day__gte=first)
    counted = list(results.values_list("member_id", "day"))
    sights, today = {}, deals.today()
    for place in places:
        own = [(day, ended) for slug, day, ended in tries if slug == place.group.slug]
        finished = {day for day, ended in own if ended} | {day for pk, day in counted if pk == place.pk}
        opened = frozenset(day for day, _ in own)
        sights[place.pk] = Sight(today, place.plays, frozenset(finished), opened - finished)
    return sights
