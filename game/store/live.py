"""This process's cache and fan-out, joined to Redis if there is one."""

import asyncio
from functools import cache

from django.conf import settings

from game.store.cache import SessionCache
from game.store.fanout import Fanout
from game.store.redis_link import RedisLink
from game.store.relay import Relay

redis_link = RedisLink(settings.REDIS_URL) if settings.REDIS_URL else None
sessions = SessionCache(redis_link)
fanout = Fanout(sessions.has_unsent.set if redis_link else None)


@cache
def start_relay() -> None:
    """Call it on the event loop; only the first call does anything."""
    if redis_link:
        Relay(redis_link, sessions, fanout).start(asyncio.get_running_loop())
