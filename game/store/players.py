"""Who a cookie belongs to, and the lock that lets one transaction at a time change a player's data."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import connection

from game import models
from game.store import sql


class PlayerRef(NamedTuple):
    """A player's row id and public key: all that play needs of them."""

    id: int
    key: str


_SELECT = (
    "SELECT token_hash,player.id,player.key FROM game_device "
    "JOIN game_player AS player ON player.id=player_id WHERE token_hash IN (VALUES {rows})"
)


def find_player(token_hash: str) -> PlayerRef | None:
    rows = sql.with_rows(_SELECT, [(token_hash,)])
    return PlayerRef(*rows[0][1:]) if rows else None


def lock_players_of(token_hashes: Collection[str]) -> dict[str, PlayerRef]:
    """Locks these devices' players until the transaction ends. SQLite's one write lock already has."""
    # One order everywhere rules out deadlocks.
    lock = " ORDER BY player.id FOR UPDATE" if connection.vendor == "postgresql" else ""
    rows = sql.with_rows(_SELECT + lock, [(token_hash,) for token_hash in token_hashes])
    return {token_hash: PlayerRef(player_id, key) for token_hash, player_id, key in rows}


def lock_players(player_ids: Collection[int]) -> None:
    list(models.Player.objects.filter(pk__in=player_ids).order_by("pk").select_for_update().values_list("pk"))


def is_revoked(token_hash: str) -> bool:
    return models.Device.objects.filter(token_hash=token_hash, player=None).exists()


def create_player(token_hash: str, label: str) -> PlayerRef:
    """A new player for a new device. If another worker has just made one, that one."""
    made = models.Player.objects.create()
    device = models.Device(token_hash=token_hash, player=made, label=label)
    models.Device.objects.bulk_create([device], ignore_conflicts=True)
    player = lock_players_of([token_hash])[token_hash]
    if player.id != made.pk:
        made.delete()
    return player
