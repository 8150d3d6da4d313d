"""A player has one seat in a room. After a device link they may have several places, and the best goes on."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import F, Q, QuerySet, Sum

from game import models

# A place with no result yet: in a lobby, a latecomer's, or one whose first round is still counting down.
NOT_YET_PLAYED = (
    Q(race__starts=0)
    | Q(first_round__gt=F("race__round"))
    | Q(first_round=F("race__round"), race__phase="countdown")
)


def keep_best(places: QuerySet[models.Racer], player_id: int) -> None:
    """Takes one person's places in some rooms, and gives them all to that player."""
    unplayed = set(places.filter(NOT_YET_PLAYED).values_list("pk", flat=True))
    rooms: dict[int, list[tuple[tuple[int, ...], models.Racer]]] = defaultdict(list)
    for place in places.annotate(past=Sum("past_rounds__score", default=0)).order_by("pk"):
        merit = (
            not place.removed,
            place.pk not in unplayed,
            place.past + place.score,
            place.run_id is not None,
            not place.is_spare,
            place.is_ready,
            bool(place.name),
            place.player_id == player_id,
        )
        rooms[place.race_id].append((merit, place))
    seats = {max(rivals, key=lambda rival: rival[0])[1].pk for rivals in rooms.values()}
    others = {place.pk for rivals in rooms.values() for _merit, place in rivals} - seats
    _rows(others & unplayed).delete()
    _rows(others).update(is_spare=True, player_id=player_id)
    # One whose game is open plays that round out.
    _rows(others).filter(run=None).update(over=True)
    _rows(seats).update(is_spare=False, player_id=player_id)


def choose_seats_again(race: models.Race) -> None:
    """Before a further round: a place that was behind when two were linked may have ended ahead."""
    doubled = race.racers.filter(is_spare=True, player__isnull=False)
    for player_id in set(doubled.values_list("player_id", flat=True)):
        keep_best(race.racers.filter(player_id=player_id), player_id)


def _rows(racer_ids: Iterable[int]) -> QuerySet[models.Racer]:
    return models.Racer.objects.filter(pk__in=racer_ids)
