"""Which moves count in a round. The writer calls this, in the transaction that logs each."""

from typing import Any

from django.db.models import QuerySet, Value
from django.db.models.functions import Greatest

from game import models


def counting(run_id: int, at: int) -> QuerySet[models.Racer]:
    """The place that this run plays for, if a move that arrives then is in time."""
    return models.Racer.objects.filter(run_id=run_id, race__phase="racing", race__ends__gt=at)


def note_result(seat: QuerySet[models.Racer], points: int, at: int, **columns: Any) -> None:
    """A move that was on its way when the round was paused is kept, and counts once the round goes on."""
    columns |= {"try_score": points, "moved": at}
    if not seat.filter(race__resumes__lte=at).update(score=Greatest("score", Value(points)), **columns):
        seat.update(**columns)


def count_held_moves(race: models.Race, resumed: int) -> None:
    """As a pause ends. It was nobody's idle time, so each has in effect just moved."""
    race.racers.filter(moved__gt=0).update(
        score=Greatest("score", "try_score"), moved=Greatest("moved", Value(resumed))
    )
