"""What becomes of rooms when players are linked or deleted, and when time passes."""

from collections.abc import Collection
from contextlib import suppress

from game import models
from game.errors import Declined
from game.together.race.store.locks import announce
from game.together.race.store.progress import up_to_date
from game.together.race.store.seats import NOT_YET_PLAYED, keep_best


def merge_places(race_ids: Collection[int], source_id: int, target_id: int) -> None:
    """Where both have a place, the better is the seat, and the other stays only for its result."""
    _lock(race_ids)
    keep_best(
        models.Racer.objects.filter(race_id__in=race_ids, player_id__in=[source_id, target_id]), target_id
    )
    models.Race.objects.filter(pk__in=race_ids, host_id=source_id).update(host_id=target_id)


def forget_player(race_ids: Collection[int], player_id: int) -> None:
    """Only their scores stay. A room that they host goes on without a host, and so without a lock."""
    _lock(race_ids)
    places = models.Racer.objects.filter(race_id__in=race_ids, player_id=player_id)
    places.filter(NOT_YET_PLAYED).delete()
    models.PastRound.objects.filter(racer__in=places).update(run=None)
    models.EarlierTry.objects.filter(racer__in=places).update(run=None)
    places.update(player=None, run=None, board="", over=True, name="", namesakes=0)
    hosted = models.Race.objects.filter(pk__in=race_ids, host_id=player_id)
    hosted.filter(group=None).update(title="")
    hosted.update(host=None, locked=False)


def turn_out(player_id: int) -> None:
    """From every room that has not finished, as its host could. One that they host goes on without a host."""
    unfinished = models.Race.objects.exclude(phase="finished")
    places = models.Racer.objects.filter(race__in=unfinished, player_id=player_id, removed=False)
    hosted = unfinished.filter(host_id=player_id)
    _lock({*places.values_list("race_id", flat=True), *hosted.values_list("pk", flat=True)})
    places.filter(NOT_YET_PLAYED).delete()
    places.update(removed=True)
    hosted.update(host=None, locked=False, title="")


def catch_up() -> None:
    """Ends the rounds, and frees the codes, of rooms that nobody has looked at since."""
    for race in models.Race.objects.exclude(code=""):
        with suppress(Declined):  # It has just been pruned.
            up_to_date(race)


def _lock(race_ids: Collection[int]) -> None:
    held = models.Race.objects.filter(pk__in=race_ids).order_by("pk").select_for_update(no_key=True)
    for race in held.only("pk"):
        announce(race)
