"""A removal from a room, and a name that was replaced there, outlast a restore."""

from collections.abc import Sequence

from game import models
from game.store import revocations

_SEAT, _NAME = "seat in a room", "name in a room"
_REMOVED = "removed"


def note_removal(race: models.Race, racer_id: int, *, is_removed: bool) -> None:
    _note(_SEAT, race, racer_id, _REMOVED if is_removed else "back")


def note_replaced_name(race: models.Race, racer_id: int) -> None:
    _note(_NAME, race, racer_id)


def _note(kind: str, race: models.Race, racer_id: int, *marks: str) -> None:
    if player_id := race.racers.filter(pk=racer_id).values_list("player_id", flat=True).first():
        revocations.note(kind, player_id, revocations.mark_of(race.token), *marks)


def revoke_again(kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
    if kind == _NAME or (kind == _SEAT and _REMOVED in marks):
        theirs = models.Racer.objects.filter(player_id__in=player_ids)
        meant = [
            pk for pk, token in theirs.values_list("pk", "race__token") if revocations.mark_of(token) in marks
        ]
        changes = {"name": "", "namesakes": 0} if kind == _NAME else {"removed": True}
        theirs.filter(pk__in=meant).update(**changes)
