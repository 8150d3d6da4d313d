"""Which moves count in a round. The writer calls this, in the transaction that logs each."""

from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Sum, Value
from django.db.models.functions import Coalesce, Greatest

from game import models
from game.store.log import LoggedCommand
from game.together.race.rules.rounds import LAST_MOVES_MS


def counting(run_id: int, at: int) -> QuerySet[models.Racer]:
    """The place that this run plays for, if a move that arrives then is in time."""
    return models.Racer.objects.filter(run_id=run_id, race__phase="racing", race__ends__gt=at)


def with_time_for_try(seat: QuerySet[models.Racer]) -> QuerySet[Any]:
    """Adds `time_for_try`: the round's length, less the active time of the racer's earlier tries in it."""
    earlier = models.EarlierTry.objects.filter(racer=OuterRef("pk"), round=OuterRef("race__round"))
    spent = Subquery(earlier.values("racer").annotate(ms=Sum("run__ms")).values("ms"))
    length = F("race__ends") - F("race__starts") + F("race__set_back") - F("race__paused_for")
    return seat.annotate(time_for_try=length - Coalesce(spent, 0))


def within_own_time(seat: QuerySet[models.Racer], ms: int) -> QuerySet[models.Racer]:
    """A phone that did not hear of a pause has played on through it, and has that much less time after it."""
    return with_time_for_try(seat).filter(Q(race__paused_for=0) | Q(time_for_try__gte=ms - LAST_MOVES_MS))


def note_result(seat: QuerySet[models.Racer], points: int, move: LoggedCommand, **columns: Any) -> None:
    """A move that was on its way when the round was paused is kept, and counts once the round goes on."""
    columns |= {"try_score": points, "moved": move.at}
    scored = columns | {"score": Greatest("score", Value(points))}
    if seat.filter(race__paused_for=0).update(**scored):
        return
    seat = within_own_time(seat, move.ms)
    if not seat.filter(race__resumes__lte=move.at).update(**scored):
        seat.update(**columns)


def count_held_moves(race: models.Race, resumed: int) -> None:
    """As a pause ends. It was nobody's idle time, so each has in effect just moved."""
    race.racers.filter(moved__gt=0).update(
        score=Greatest("score", "try_score"), moved=Greatest("moved", Value(resumed))
    )
