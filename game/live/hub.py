"""This process's cache and fan-out, joined to Redis if there is one."""

import asyncio
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction

from game.live.cache import SessionCache
from game.live.fanout import Fanout
from game.live.redis_connection import RedisConnection
from game.live.relay import Relay

_FORGOTTEN_PLAYERS = "forgotten-players"

redis_connection = RedisConnection(settings.REDIS_URL) if settings.REDIS_URL else None
sessions = SessionCache(redis_connection)
fanout = Fanout(sessions.wake_relay if redis_connection else None)
_loop: asyncio.AbstractEventLoop | None = None


class _Forgetter:
    def push(self, text: str) -> None:
        sessions.forget_in_memory(text)


def start() -> None:
    """Call it on the event loop; only the first call does anything."""
    global _loop
    if _loop is None:
        _loop = asyncio.get_running_loop()
        fanout.subscribe(_FORGOTTEN_PLAYERS, _Forgetter())
        if redis_connection:
            Relay(redis_connection, sessions, fanout).start(_loop)


def announce(topic: str, text: str = "") -> None:
    """Publishes from any thread. Outside a server nobody is listening, and nothing happens."""
    if _loop:
        _loop.call_soon_threadsafe(fanout.publish, topic, text)


def announce_on_commit(topic: str, text: str = "") -> None:
    transaction.on_commit(lambda: announce(topic, text))


def announce_all_on_commit(topics: Sequence[str]) -> None:
    """It wakes the event loop once for them all."""

    def publish() -> None:
        for topic in topics:
            fanout.publish(topic, "")

    if loop := _loop:
        transaction.on_commit(lambda: loop.call_soon_threadsafe(publish))


def forget_player(player_key: str) -> None:
    """Drops a player's live sessions from every worker's memory."""
    sessions.forget_in_memory(player_key)
    announce(_FORGOTTEN_PLAYERS, player_key)
