"""Deleting everything that a player has."""

from django.db import connection, transaction

from game import models
from game.caller import Caller
from game.limits import allowances
from game.live import hub
from game.players.devices import revoke, tell_revoked
from game.store import kinds, sql
from game.store.players import lock_players_of


def delete_everything(caller: Caller) -> None:
    is_sqlite = connection.vendor == "sqlite"
    if is_sqlite:
        sql.execute("PRAGMA secure_delete=ON")
    with transaction.atomic():
        player = lock_players_of([caller.token_hash]).get(caller.token_hash)
        if player is None:
            # The browser may hold moves that never got here. The row keeps its date, so it is pruned.
            allowances.new_players.spend(caller.address)
            models.Device.objects.get_or_create(pk=caller.token_hash)
            tell_revoked(caller.token_hash)
            return
        delete_player(models.Player.objects.get(pk=player.id))
    if is_sqlite:
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def delete_player(player: models.Player) -> None:
    """Call it in a transaction that holds the player's lock."""
    forget_sessions_on_commit(player)
    for feature in kinds.features:
        feature.note_deletion(player.pk)
    revoke(list(player.devices.values_list("pk", flat=True)))
    player.delete()


def forget_sessions_on_commit(player: models.Player) -> None:
    key, uuids = player.key, list(player.runs.values_list("uuid", flat=True))
    transaction.on_commit(lambda: hub.forget_sessions(key, uuids))
