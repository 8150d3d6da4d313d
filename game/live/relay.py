"""This process's two Redis threads: one sends sessions and pushes, the other hears other processes' pushes.

No move waits for either, and no socket owns a Redis subscription, so Redis can come and go.
"""

import asyncio
import secrets
import threading
import time
from contextlib import suppress

import msgspec
import redis

from game.live.cache import SessionCache
from game.live.fanout import Fanout
from game.live.redis_connection import KEY_PREFIX, RedisConnection

_CHANNEL = f"{KEY_PREFIX}:pushes"
# Gathering for a moment turns a busy server's writes into a few large pipelines.
_GATHER_SECONDS = 0.02
_PING_SECONDS = 3.0
_RETRY_SECONDS = 0.5
_pushes = msgspec.msgpack.Decoder(list[tuple[str, str]])


class Relay:
    def __init__(self, connection: RedisConnection, cache: SessionCache, fanout: Fanout) -> None:
        self._connection, self._cache, self._fanout = connection, cache, fanout
        self._origin = secrets.token_bytes(8)

    def start(self, loop: asyncio.AbstractEventLoop) -> None:
        threading.Thread(target=self._send_forever, name="redis-out", daemon=True).start()
        threading.Thread(target=self._listen_forever, args=(loop,), name="redis-in", daemon=True).start()

    def _send_forever(self) -> None:
        while self._cache.has_unsent.wait():
            self._cache.has_unsent.clear()
            if self._connection.attempt(self._send) is None:
                time.sleep(_RETRY_SECONDS)
                self._cache.has_unsent.set()
            time.sleep(_GATHER_SECONDS)

    def _send(self, client: redis.Redis) -> object:
        self._cache.remove_unwanted(client)
        pipeline = client.pipeline(transaction=False)
        self._cache.queue_unsent(pipeline)
        if pushes := self._fanout.take_unsent():
            pipeline.publish(_CHANNEL, self._origin + msgspec.msgpack.encode(pushes))
        pipeline.ping()  # Even with nothing to send, this tells whether Redis is back.
        return pipeline.execute()

    def _listen_forever(self, loop: asyncio.AbstractEventLoop) -> None:
        while True:
            with suppress(redis.RedisError, OSError), self._connection.client.pubsub() as subscription:
                self._listen(subscription, loop)
            time.sleep(_RETRY_SECONDS)

    def _listen(self, subscription: redis.client.PubSub, loop: asyncio.AbstractEventLoop) -> None:
        """Returns when a ping goes unanswered, since a dead connection can look idle for ever."""
        subscription.subscribe(_CHANNEL)
        awaiting_pong = False
        while (message := subscription.get_message(timeout=_PING_SECONDS)) or not awaiting_pong:
            awaiting_pong = message is None
            if message is None:
                subscription.ping()
            elif message["type"] == "message" and not message["data"].startswith(self._origin):
                with suppress(msgspec.DecodeError):
                    loop.call_soon_threadsafe(
                        self._deliver, _pushes.decode(message["data"][len(self._origin) :])
                    )

    def _deliver(self, pushes: list[tuple[str, str]]) -> None:
        for topic, text in pushes:
            self._fanout.deliver(topic, text)
