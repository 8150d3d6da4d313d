"""Joins this process to Redis: a thread sends sessions and pushes, and a task hears other processes' pushes.

No move waits for the thread, and no socket owns a Redis connection, so Redis can come and go.
"""

import asyncio
import secrets
import threading
import time
from collections import defaultdict

import msgspec
import redis

from game.live.cache import SessionCache
from game.live.fanout import Fanout
from game.live.redis_connection import RedisConnection
from game.live.subscriptions import CHANNEL_PREFIX, Subscriptions

# Gathering for a moment turns a busy server's writes into a few large pipelines.
_GATHER_SECONDS = 0.02
_RETRY_SECONDS = 0.5


class Relay:
    def __init__(self, connection: RedisConnection, cache: SessionCache, fanout: Fanout) -> None:
        self._connection, self._cache, self._fanout = connection, cache, fanout
        self._origin = secrets.token_bytes(8)
        self._subscriptions = Subscriptions(connection, fanout, self._origin)

    def start(self, loop: asyncio.AbstractEventLoop) -> None:
        self._fanout.on_first_listener = self._subscriptions.add
        self._listening = loop.create_task(self._subscriptions.keep_forever())
        threading.Thread(target=self._send_forever, name="redis-out", daemon=True).start()

    def _send_forever(self) -> None:
        while self._cache.has_unsent.wait():
            self._cache.has_unsent.clear()
            if self._connection.attempt(self._send) is None:
                time.sleep(_RETRY_SECONDS)
                self._cache.has_unsent.set()
            time.sleep(_GATHER_SECONDS)

    def _send(self, client: redis.Redis) -> object:
        """Publishes only what another process follows, as this one would have to read the rest back."""
        self._cache.remove_unwanted(client)
        pushes = defaultdict(list)
        for topic, text in self._fanout.take_unsent():
            pushes[topic].append(text)
        followed_here = {topic for topic in pushes if topic in self._subscriptions.confirmed}
        pipeline = client.pipeline(transaction=False)
        self._cache.queue_unsent(pipeline)
        # Even with nothing to send, this tells whether Redis is back.
        pipeline.pubsub_numsub(*(CHANNEL_PREFIX + topic for topic in pushes))
        for (topic, texts), (channel, followers) in zip(pushes.items(), pipeline.execute()[-1], strict=True):
            # Our own subscription is certain to have been counted only if it stood before and after.
            if followers > (topic in followed_here and topic in self._subscriptions.confirmed):
                pipeline.publish(channel, self._origin + msgspec.msgpack.encode(texts))
        return pipeline.execute()
