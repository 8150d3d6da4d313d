"""Making a device a player's, or two players one. Device links, keys and the site's owner all do it here."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from game import models
from game.caller import Caller
from game.errors import Declined, Gone
from game.formats import counted, plural_lazy
from game.limits import allowances, sizes
from game.players.devices import make_room, real_devices, refuse_if_revoked
from game.players.transfer.finishing import finish
from game.players.transfer.merging import begin_merge, check_room
from game.store.database.steps import in_order
from game.store.players import PlayerBusy, PlayerRef, find_player, lock_player_of, lock_players, when_free
from game.store.setups import IS_GAME
from game.store.site import revocations
from game.store.tasks import HeldTask, State, begin_task


def join_device(
    caller: Caller, find_target: Callable[[], int], join: Callable[[PlayerRef | None, int], HeldTask | None]
) -> str | None:
    """Calls `join` with the device's player and the target's id, both locked, and finishes its merge.

    `find_target` is asked again after each wait, as its player may have been merged or deleted meanwhile.
    Returns the id of the run that the target was playing.
    """
    target_id = find_target()
    theirs = models.Run.objects.filter(IS_GAME, player_id=target_id).order_by("-touched")
    current = theirs.values_list("uuid", flat=True).first()
    if (own := find_player(caller.token_hash)) and own.id != target_id:
        check_room(own.id, target_id)

    def attempt() -> HeldTask | None:
        target_id = find_target()
        with in_order():
            return join(lock_player_of(caller.token_hash, [target_id]), target_id)

    if task := when_free(attempt):
        finish(task)
    return current


def move_device(caller: Caller, own: PlayerRef | None, target_id: int, **noted: Any) -> HeldTask | None:
    """What the device has played, and its other devices, come along. Call it from a `join`."""
    joined = {"player_id": target_id, "label": caller.device_label, **noted}
    if own is None:
        refuse_if_revoked(caller.token_hash)  # Its browser has yet to erase what was deleted.
        device = models.Device.objects.get_or_create(pk=caller.token_hash, defaults=joined)[0]
        if device.player_id not in (None, target_id):
            raise PlayerBusy  # Its first move has just made it a player, who would be left behind.
    models.Device.objects.filter(pk=caller.token_hash).update(**joined)
    return _begin_joining(own.id, target_id, caller.token_hash) if own else None


def refuse_past_device_limit(caller: Caller, own: PlayerRef | None, target_id: int) -> None:
    devices = real_devices(target_id, own.id if own else target_id)
    if devices.exclude(pk=caller.token_hash).count() >= sizes.DEVICES_PER_PLAYER:
        advice = plural_lazy(
            "The limit is %(count)s device. Unlink one first.",
            "The limit is %(count)s devices. Unlink one first.",
        )
        raise Declined(counted(advice, sizes.DEVICES_PER_PLAYER))


def join_players(source_id: int, target_id: int) -> None:
    """The target gets all that the source has, and the source goes. Call it outside any transaction."""
    if source_id == target_id:
        raise Declined(_("Choose two different players."))
    both = models.Player.objects.filter(pk__in=(source_id, target_id), devices__isnull=False).distinct()

    def attempt() -> HeldTask:
        if both.count() < 2:
            raise Gone(_("One of those players is no longer here."))
        with in_order():
            lock_players([source_id, target_id])
            revocations.note_joined(source_id, target_id)
            task = _begin_joining(source_id, target_id)
            make_room(target_id)
            return task

    check_room(source_id, target_id)
    finish(when_free(attempt))


def _begin_joining(source_id: int, target_id: int, token_hash: str = "") -> HeldTask:
    # Dropping one instead would leave somebody with a card that no longer works.
    if models.RecoveryKey.objects.filter(player__in=(source_id, target_id)).count() > sizes.KEYS_PER_PLAYER:
        advice = plural_lazy(
            "A player can have %(count)s key. Turn one off in Your data first.",
            "A player can have %(count)s keys. Turn one off in Your data first.",
        )
        raise Declined(counted(advice, sizes.KEYS_PER_PLAYER))
    models.Device.objects.filter(player_id=source_id).update(player_id=target_id)
    task = begin_task(source_id, State.STAGING, token_hash)
    begin_merge(task, target_id)
    players = models.Player.objects.in_bulk([source_id, target_id])
    allowances.note_players_merged(players[source_id].key, players[target_id].key)
    return task
