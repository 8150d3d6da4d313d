"""Who a cookie belongs to, and the lock that lets one transaction at a time change a player's data.

Locks are taken in one order: players by id, then anything else. The writer never waits for a player.
"""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple, TypeVar

from django.db import connection
from django.utils.translation import gettext as _

from game import models
from game.errors import Unavailable
from game.limits import sizes
from game.store.database import sql
from game.store.database.steps import in_order

_RETRY_SECONDS = 0.05

Result = TypeVar("Result")


class PlayerRef(NamedTuple):
    """A player's row id and public key: all that play needs of them."""

    id: int
    key: str


class PlayerBusy(Unavailable):
    def __init__(self) -> None:
        super().__init__(_("Your games are being joined together. Try again in a moment."))


class Locked(NamedTuple):
    players: dict[str, PlayerRef]
    """By the hash of a device's token."""
    busy: set[str]
    """The devices whose players someone else holds."""
    totals: dict[int, tuple[int | None, int | None]]
    """Each player's `commands` and `touched`."""


_SELECT = (
    "SELECT token_hash,player.id,player.key,is_busy,commands,touched FROM game_device "
    "JOIN game_player AS player ON player.id=player_id WHERE token_hash IN (VALUES {rows})"
)


def find_player_now(token_hash: str) -> PlayerRef | None:
    """Raises PlayerBusy during a merge, which must not be seen half done."""
    rows = sql.with_rows(_SELECT, [(token_hash,)])
    if rows and rows[0][3]:
        raise PlayerBusy
    return PlayerRef(*rows[0][1:3]) if rows else None


def find_player(token_hash: str) -> PlayerRef | None:
    return when_free(lambda: find_player_now(token_hash))


def when_free(attempt: Callable[[], Result]) -> Result:
    """Tries again for a while if a player is busy. Call it outside any transaction."""
    deadline = time.monotonic() + sizes.MERGE_WAIT_SECONDS
    while time.monotonic() < deadline:
        with suppress(PlayerBusy):
            return attempt()
        connection.close()  # Others may be queuing for it.
        time.sleep(_RETRY_SECONDS)
    return attempt()


def lock_free_players(token_hashes: Collection[str]) -> Locked:
    """Locks those of these devices' players that need no wait. SQLite's one write lock has them all."""
    is_postgres = connection.vendor == "postgresql"
    lock = " FOR NO KEY UPDATE OF player SKIP LOCKED" if is_postgres else ""
    locked = Locked({}, set(), {})
    for token_hash, player_id, key, is_busy, *totals in sql.with_rows(
        _SELECT + lock, [(each,) for each in token_hashes]
    ):
        if is_busy:
            locked.busy.add(token_hash)
        else:
            locked.players[token_hash], locked.totals[player_id] = PlayerRef(player_id, key), tuple(totals)
    if is_postgres:
        unseen = [(each,) for each in token_hashes if each not in locked.players]
        locked.busy.update(row[0] for row in sql.with_rows(_SELECT, unseen))
    return locked


def lock_players(player_ids: Collection[int]) -> None:
    """Waits for their locks. Raises PlayerBusy if one is busy or has just gone."""
    wanted, lock = list(set(player_ids)), "FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    marks = ",".join(["%s"] * len(wanted)) or "NULL"
    rows = sql.fetch(f"SELECT is_busy FROM game_player WHERE id IN ({marks}) ORDER BY id {lock}", wanted)
    if any(is_busy for (is_busy,) in rows) or len(rows) < len(wanted):
        raise PlayerBusy


def lock_player_of(token_hash: str, others: Collection[int] = ()) -> PlayerRef | None:
    """Locks a device's player, if it has one, and some others with it. Raises PlayerBusy."""
    player = find_player_now(token_hash)
    lock_players([player.id, *others] if player else others)
    if find_player_now(token_hash) != player:  # It was linked or revoked during the wait.
        raise PlayerBusy
    return player


@contextmanager
def holding(lock: Callable[[], Result]) -> Iterator[Result]:
    """A transaction that begins with `lock`, once that no longer raises PlayerBusy."""

    def begin() -> tuple[ExitStack, Result]:
        with ExitStack() as attempt:
            attempt.enter_context(in_order())
            locked = lock()
            return attempt.pop_all(), locked

    open_transaction, locked = when_free(begin)
    with open_transaction:
        yield locked


def close_player(player_id: int) -> None:
    """For one who is losing their devices: a writer that read those a moment ago will find them busy."""
    models.Player.objects.filter(pk=player_id).update(is_busy=True)
    models.DeviceLink.objects.filter(player_id=player_id).delete()


def is_revoked(token_hash: str) -> bool:
    return bool(
        sql.fetch("SELECT 1 FROM game_device WHERE token_hash=%s AND player_id IS NULL", [token_hash])
    )


def create_player(token_hash: str, label: str) -> PlayerRef:
    """A new player for a new device. Raises PlayerBusy if another worker has just stored that device."""
    made = models.Player.objects.create()
    device = models.Device(token_hash=token_hash, player=made, label=label)
    models.Device.objects.bulk_create([device], ignore_conflicts=True)
    if not sql.fetch("SELECT 1 FROM game_device WHERE player_id=%s", [made.pk]):
        made.delete()
        raise PlayerBusy
    return PlayerRef(made.pk, made.key)
