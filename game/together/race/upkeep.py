"""What becomes of rooms when players are linked or deleted, and when time passes."""

from collections.abc import Collection

from django.db.models import F, Q, QuerySet

from game import clock, models
from game.store.steps import in_groups, step
from game.together.race.locks import announce
from game.together.race.room import ABANDONED_AFTER_MS, read_room

# A place with no result yet: in a lobby, or a latecomer's.
NOT_YET_PLAYED = Q(race__starts=0) | Q(first_round__gt=F("race__round"))
_ROOMS_PER_STEP = 10


def hand_over(race_ids: Collection[int], source_id: int, target_id: int) -> None:
    """Where both have a place, the target's is the seat, and the source's stays only for its result."""
    _lock(race_ids)
    places = models.Racer.objects.filter(race_id__in=race_ids)
    seats = places.filter(player_id=target_id, is_spare=False)
    doubled = places.filter(player_id=source_id, race_id__in=seats.values("race_id"))
    doubled.filter(NOT_YET_PLAYED).delete()
    doubled.update(is_spare=True)
    places.filter(player_id=source_id).update(player_id=target_id)
    models.Race.objects.filter(pk__in=race_ids, host_id=source_id).update(host_id=target_id)


def vacate(race_ids: Collection[int], player_id: int) -> None:
    """Only their scores stay. A room that they host goes on without a host, and so without a lock."""
    _lock(race_ids)
    places = models.Racer.objects.filter(race_id__in=race_ids, player_id=player_id)
    places.filter(NOT_YET_PLAYED).delete()
    models.PastRound.objects.filter(racer__in=places).update(run=None)
    places.update(player=None, run=None, board="", over=True, name="", namesakes=0)
    models.Race.objects.filter(pk__in=race_ids, host_id=player_id).update(host=None, locked=False)


def free_codes() -> None:
    """Of the rooms that are no longer open."""
    may_be_closed = Q(cancelled=True) | Q(starts__gt=0) | Q(created__lte=clock.now() - ABANDONED_AFTER_MS)
    coded = models.Race.objects.exclude(code="")
    closed = [race.pk for race in coded.filter(may_be_closed) if not read_room(race).is_open]
    for some in in_groups(closed, _ROOMS_PER_STEP):
        with step():
            # One that was abandoned may have been started since.
            still_closed = [race.pk for race in _held(some) if not read_room(race).is_open]
            coded.filter(pk__in=still_closed).update(code="", networks="")


def _lock(race_ids: Collection[int]) -> None:
    for race in _held(race_ids).only("pk"):
        announce(race)


def _held(race_ids: Collection[int]) -> QuerySet[models.Race]:
    return models.Race.objects.filter(pk__in=race_ids).order_by("pk").select_for_update(no_key=True)
