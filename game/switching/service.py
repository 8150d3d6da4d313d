"""Listing, adding, changing and removing the players that a browser holds."""

from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext as _

from game import models
from game.caller import Caller
from game.errors import Declined
from game.formats import counted, plural_lazy
from game.limits import sizes
from game.name_keys import name_key
from game.players import devices
from game.players.bars import refuse_if_barred
from game.players.held import Held
from game.players.identity import hash_token, new_token
from game.players.names import checked_name
from game.players.pictures import PICTURES, picture_of
from game.store.device_marks import mark_of


class Face(NamedTuple):
    handle: str
    mark: str
    player_id: int | None
    """None for a first player who has not yet played."""
    name: str
    picture: int
    is_repeat: bool
    """Two of a browser's players may have been joined. Both tokens stay, as either may have unsent moves."""

    @property
    def tiles(self) -> str:
        return PICTURES[self.picture]


def faces_of(held: Held) -> list[Face]:
    """The oldest first, leaving out those who have been unlinked or deleted."""
    handles = {hash_token(token): handle for handle, token in held.tokens.items()}
    stored = models.Device.objects.select_related("player").in_bulk(handles)
    faces: list[Face] = []
    for token_hash in sorted(handles, key=lambda each: (stored[each].created if each in stored else 0, each)):
        handle, mark, device = handles[token_hash], mark_of(token_hash), stored.get(token_hash)
        if device is None:
            faces.append(Face(handle, mark, None, "", 0, False))
        elif player := device.player:
            is_repeat = any(face.player_id == player.pk for face in faces)
            faces.append(
                Face(handle, mark, player.pk, device.name or player.name, picture_of(player), is_repeat)
            )
    # Someone who came by a key or a link may have the picture of one who was here before them.
    for place, face in enumerate(faces):
        if same := [each for each in faces[:place] if face.is_repeat and each.player_id == face.player_id]:
            faces[place] = face._replace(picture=same[0].picture)
        elif any(each.picture == face.picture for each in faces[:place]):
            faces[place] = face._replace(picture=free_pictures(faces)[0])
    return faces


def only(held: Held, faces: list[Face]) -> Held:
    """The present player stays even if revoked, until the browser has erased their copy."""
    kept = {held.playing, *(face.handle for face in faces)}
    return held._replace(tokens={handle: token for handle, token in held.tokens.items() if handle in kept})


def free_pictures(faces: list[Face]) -> list[int]:
    return [number for number in range(len(PICTURES)) if all(face.picture != number for face in faces)]


def add(held: Held, caller: Caller, typed: str, picture: int | None, own_name: str) -> Held:
    faces = faces_of(held)
    held = _open_to_a_stranger(held, faces)
    name = _new_name(typed, None, faces)
    own = next(face for face in faces if face.handle == held.playing)
    newcomer = own._replace(name=name)
    # Whoever was here keeps the name and picture that they were shown with.
    _store(caller, _new_name(own_name, own.player_id, [newcomer]) if own_name else own.name, own.picture)
    held = held.with_another(new_token())
    picture = free_pictures(faces)[0] if picture is None else picture
    _store(caller._replace(token_hash=hash_token(held.token)), name, picture)
    return held


def put_back(held: Held, caller: Caller, handle: str, typed: str, picture: int | None) -> Held:
    """For a player whom only the browser's storage remembers, after cleared cookies or a restore."""
    if handle not in held.tokens:
        held = _open_to_a_stranger(held, faces_of(held))
        held = held.with_another(new_token(), handle)._replace(playing=held.playing)
    caller = caller._replace(token_hash=hash_token(held.tokens[handle]))
    with devices.holding_own_player(caller) as player:
        models.Player.objects.filter(pk=player.id, picture=None).update(picture=picture)
    if not any(face.name for face in faces_of(held) if face.handle == handle):
        with suppress(Declined):  # A name that is no longer allowed must not keep them from their games.
            _store(caller, checked_name(typed, player.id), None)
    return held


def with_room(held: Held, faces: list[Face]) -> Held:
    """Raises Declined if there is none for another player."""
    held = only(held, faces)
    if len(held.tokens) >= sizes.PLAYERS_PER_DEVICE:
        advice = plural_lazy(
            "A device can hold %(count)s player. Remove one first.",
            "A device can hold %(count)s players. Remove one first.",
        )
        raise Declined(counted(advice, sizes.PLAYERS_PER_DEVICE))
    return held


def _open_to_a_stranger(held: Held, faces: list[Face]) -> Held:
    """Otherwise a barred player could start again with two taps, even on a site that needs an invitation."""
    for face in faces:
        if face.handle == held.playing and face.player_id:
            refuse_if_barred(face.player_id)
    return with_room(held, faces)


def describe(held: Held, caller: Caller, typed: str | None, picture: int | None) -> None:
    """Changes the present player's name on this device, their picture, or both."""
    faces = faces_of(held)
    own = next((face.player_id for face in faces if face.handle == held.playing), None)
    others = [face for face in faces if face.handle != held.playing and (not own or face.player_id != own)]
    _store(caller, None if typed is None else _new_name(typed, own, others), picture)


def switched(held: Held, handle: str) -> Held:
    if all(face.handle != handle for face in faces_of(held)):
        raise Declined(_("That player is not on this device."))
    return held._replace(playing=handle)


def remove(held: Held, handle: str) -> None:
    faces = faces_of(held)
    leaving = next((face for face in faces if face.handle == handle), None)
    for face in faces:
        if leaving and (face is leaving or (face.player_id and face.player_id == leaving.player_id)):
            devices.leave(hash_token(held.tokens[face.handle]))


def _new_name(typed: str, player_id: int | None, others: list[Face]) -> str:
    name = checked_name(typed, player_id)
    if not name:
        raise Declined(_("Type a name, so that everyone can find their own games."))
    if any(name_key(face.name) == name_key(name) for face in others):
        raise Declined(_("Someone on this device has that name. Choose another."))
    return name


def _store(caller: Caller, name: str | None, picture: int | None) -> None:
    with devices.holding_own_player(caller) as player:
        row = models.Player.objects.filter(pk=player.id)
        if name is not None:
            models.Device.objects.filter(pk=caller.token_hash).update(name=name)
            row.filter(name="").update(name=name)
        if picture is not None:
            row.update(picture=picture)
