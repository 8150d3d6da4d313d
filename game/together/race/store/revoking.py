"""What was taken back in a room outlasts a restore: a seat, a name, hosting, an open door or the room."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from game import models
from game.store.site import revocations
from game.together.race.store.seats import NOT_YET_PLAYED

_SEAT, _NAME, _LOCK, _CLOSING = "seat in a room", "name in a room", "lock of a room", "closed room"
_REMOVED, _LEFT, _LOCKED = "removed", "left", "locked"
_HOSTING, _GIVEN, _TAKEN = "host of a room", "given", "taken"
_CLOSED = {
    "cancelled": True,
    "phase": "finished",
    "code": "",
    "networks": "",
    "seed": 0,
    "starts": 0,
    "ends": 0,
}


def note_removal(race: models.Race, racer_id: int, *, is_removed: bool) -> None:
    _note(_SEAT, race, racer_id, _REMOVED if is_removed else "back")


def note_leaving(race: models.Race, racer_id: int) -> None:
    """Call it while they still have the seat."""
    _note(_SEAT, race, racer_id, _LEFT)


def note_replaced_name(race: models.Race, racer_id: int) -> None:
    _note(_NAME, race, racer_id)


def note_lock(race: models.Race, *, is_locked: bool) -> None:
    _note_of(race.host_id, _LOCK, race, _LOCKED if is_locked else "open")


def note_handing_on(race: models.Race, racer_id: int) -> None:
    """Call it while the old host still has the room. Both get a note, as a backup may lack the new one."""
    _note_of(race.host_id, _HOSTING, race, _GIVEN)
    _note(_HOSTING, race, racer_id, _TAKEN, _LOCKED if race.locked else "open")


def note_closing(race: models.Race) -> None:
    _note_of(race.host_id, _CLOSING, race)


def _note(kind: str, race: models.Race, racer_id: int, *marks: str) -> None:
    _note_of(race.racers.filter(pk=racer_id).values_list("player_id", flat=True).first(), kind, race, *marks)


def _note_of(player_id: int | None, kind: str, race: models.Race, *marks: str) -> None:
    if player_id:
        revocations.note(kind, player_id, revocations.mark_of(race.token), *marks)


def revoke_again(kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
    seats = models.Racer.objects.filter(player_id__in=player_ids)
    # Whoever hosts them in the backup, as a room may have been handed on since.
    rooms = models.Race.objects.filter(host__isnull=False).exclude(phase="finished")
    if kind == _NAME:
        _meant(seats, "race__token", marks).update(name="", namesakes=0)
    elif kind == _SEAT and _REMOVED in marks:
        _meant(seats, "race__token", marks).update(removed=True)
    elif kind == _SEAT and _LEFT in marks:
        _meant(seats.filter(NOT_YET_PLAYED), "race__token", marks).delete()
    elif kind == _HOSTING and _TAKEN in marks:
        taken = _meant(models.Race.objects.all(), "token", marks)
        taken.update(host_id=player_ids[0], locked=_LOCKED in marks)
    elif kind == _HOSTING:
        given = _meant(models.Race.objects.filter(host_id__in=player_ids), "token", marks)
        given.update(host=None, locked=False)
    elif kind == _LOCK:
        _meant(rooms, "token", marks).update(locked=_LOCKED in marks, admits_earlier_racers=False)
    elif kind == _CLOSING:
        _meant(rooms, "token", marks).update(**_CLOSED)


def _meant(rows: QuerySet[Any], token_column: str, marks: set[str]) -> QuerySet[Any]:
    tokens = rows.values_list("pk", token_column)
    return rows.filter(pk__in=[pk for pk, token in tokens if revocations.mark_of(token) in marks])
