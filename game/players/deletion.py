"""Deleting everything that a player has. One short transaction decides it, and the rows go afterward."""

from game import models
from game.caller import Caller
from game.limits import allowances
from game.players.devices import holding_player, revoke
from game.players.membership import group_ids_of, lock_groups
from game.players.transfer.finishing import finish
from game.store import kinds
from game.store.players import close_player
from game.store.site import revocations
from game.store.tasks import HeldTask, State, begin_task, take_over


def delete_everything(caller: Caller) -> None:
    with holding_player(caller.token_hash) as player:
        if player:
            revocations.note_deleted(player.id)
            tasks = begin_deletion(player.id)
        else:
            # A browser with this cookie may hold moves that never got here.
            allowances.new_players.spend(caller.address)
            device, is_new = models.Device.objects.get_or_create(pk=caller.token_hash)
            if is_new:
                revocations.note_deleted_devices([caller.token_hash])
            if device.player_id:
                tasks = None  # Its first move has just arrived.
            else:
                revoke([caller.token_hash])
                tasks = _unfinished_work_of([caller.token_hash])
    if tasks is None:
        delete_everything(caller)
    for task in tasks or ():
        finish(task)


def begin_deletion(player_id: int) -> list[HeldTask]:
    """Call it in a transaction that holds the player's lock, and `finish` the tasks after it."""
    token_hashes = list(models.Device.objects.filter(player_id=player_id).values_list("pk", flat=True))
    lock_groups(group_ids_of(player_id))  # Before any feature locks a race.
    for feature in kinds.features:
        feature.note_deletion(player_id)
    revoke(token_hashes)
    close_player(player_id)
    return [*_unfinished_work_of(token_hashes), begin_task(player_id, State.DELETING)]


def _unfinished_work_of(token_hashes: list[str]) -> list[HeldTask]:
    """Such as an import that is under way, or that a crash cut short."""
    return list(take_over(models.Task.objects.filter(token_hash__in=token_hashes)))
