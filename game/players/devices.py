"""A player's devices: finding or making the player behind one, listing them, and revoking them."""

from collections import Counter
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from django.db import DatabaseError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.limits import allowances, sizes
from game.live import hub
from game.live.topics import device_topic
from game.play.replies import REVOKED_PUSH
from game.players.identity import hash_token, label_in_words
from game.store.database import sql
from game.store.players import PlayerRef, create_player, find_player, holding, is_revoked, lock_player_of
from game.store.site import revocations

_PLACEHOLDER = "left-"
"""Starts the key of a row that stands in for a player's last device. No cookie hashes to it."""


class ListedDevice(NamedTuple):
    device: models.Device
    handle: str
    is_own: bool
    name: str


def holding_player(token_hash: str) -> AbstractContextManager[PlayerRef | None]:
    """A transaction that has the lock of this device's player, if it has one."""
    return holding(lambda: lock_player_of(token_hash))


def holding_own_player(caller: Caller) -> AbstractContextManager[PlayerRef]:
    """The same, with a new player if need be."""
    return holding(lambda: lock_player_of(caller.token_hash) or _new_player(caller))


def refuse_if_revoked(token_hash: str) -> None:
    if is_revoked(token_hash):
        raise Declined(_("This device was unlinked. Open the game to start over."))


def _new_player(caller: Caller) -> PlayerRef:
    refuse_if_revoked(caller.token_hash)
    allowances.new_players.spend(caller.address)
    return create_player(caller.token_hash, caller.device_label)


def real_devices(*player_ids: int) -> QuerySet[models.Device]:
    return models.Device.objects.filter(player_id__in=player_ids).exclude(pk__startswith=_PLACEHOLDER)


def has_way_back(player_id: int, token_hashes: Iterable[str]) -> bool:
    """Whether they could still reach their games without these devices."""
    has_key = models.RecoveryKey.objects.filter(player_id=player_id).exists()
    return has_key or real_devices(player_id).exclude(pk__in=token_hashes).exists()


def make_room(player_id: int, keeping: str = "") -> None:
    """Unlinks the devices past the limit: first those that a key brought, the longest unseen first.

    Most are browsers that have since been cleared. Call it with the player's lock held.
    """
    devices = sorted(real_devices(player_id), key=lambda each: (not each.seen, each.seen, each.created))
    spare = [device.pk for device in devices if device.pk != keeping]
    for token_hash in spare[: max(0, len(devices) - sizes.DEVICES_PER_PLAYER)]:
        revocations.note_unlinked(token_hash, player_id)
        revoke([token_hash])


def check_in(token_hash: str) -> bool:
    """Notes a visit for `make_room`, and returns whether the device is revoked."""
    rows = sql.fetch("SELECT player_id,seen FROM game_device WHERE token_hash=%s", [token_hash])
    (player_id, seen), now = rows[0] if rows else (0, 0), clock.now()
    if 0 < seen < now - clock.HOUR:
        with suppress(DatabaseError):  # A full disk must not keep the page from opening.
            models.Device.objects.filter(pk=token_hash, seen=seen).update(seen=now)
    return player_id is None


def devices_beside(token_hash: str) -> list[ListedDevice]:
    """All the devices of this one's player, oldest first."""
    player = find_player(token_hash)
    devices = real_devices(player.id).order_by("created") if player else ()
    alike = Counter(device.label for device in devices)

    def listed(device: models.Device) -> ListedDevice:
        handle = _handle_of(device)
        # Unlike a number, the tag stays when another device goes, and each device can see its own.
        label = label_in_words(device.label)
        name = f"{label} ({handle[:4].upper()})" if alike[device.label] > 1 else label
        return ListedDevice(device, handle, device.pk == token_hash, name)

    return [listed(device) for device in devices]


def unlink(token_hash: str, other_handle: str) -> None:
    """Revokes another of the player's devices, and any link that it may have made."""
    with holding_player(token_hash) as player:
        others = models.Device.objects.filter(player_id=player.id if player else 0).exclude(pk=token_hash)
        if player and (found := [device.pk for device in others if _handle_of(device) == other_handle]):
            models.DeviceLink.objects.filter(player_id=player.id).delete()
            revocations.note_unlinked(found[0], player.id)
            revoke(found)


def leave(token_hash: str) -> None:
    """Revokes this device and keeps its player, whom pruning and restores know only by a device's row."""
    with holding_player(token_hash) as player:
        if player is None:
            models.Device.objects.get_or_create(pk=token_hash)
        else:
            if not models.Device.objects.filter(player_id=player.id).exclude(pk=token_hash).exists():
                placeholder = _PLACEHOLDER + token_hash[len(_PLACEHOLDER) :]
                models.Device.objects.create(pk=placeholder, player_id=player.id)
            revocations.note_unlinked(token_hash, player.id)
        revoke([token_hash])


def revoke(token_hashes: list[str]) -> None:
    """Each stays for good as a bare hash, so that every browser with that cookie erases its copy."""
    models.Device.objects.filter(pk__in=token_hashes).update(
        player=None, label="", name="", created=0, key_used=0, knows_key=False, seen=0
    )
    for token_hash in token_hashes:
        hub.announce_on_commit(device_topic(token_hash), REVOKED_PUSH)


def _handle_of(device: models.Device) -> str:
    """Names a device in a page without showing what its cookie is checked against."""
    return hash_token(device.token_hash)[:16]
