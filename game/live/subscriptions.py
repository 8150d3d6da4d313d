"""Keeps this process subscribed in Redis to the topics that its sockets follow, and to no others."""

import asyncio
from contextlib import suppress

import msgspec
import redis
from redis.asyncio.client import PubSub

from game import metrics
from game.live.fanout import Fanout
from game.live.redis_connection import KEY_PREFIX, RedisConnection

CHANNEL_PREFIX = f"{KEY_PREFIX}:pushes:"
_PING_SECONDS = 3.0
_RETRY_SECONDS = 0.5
_CONFIRMATION_SECONDS = 0.25
_texts = msgspec.msgpack.Decoder(list[str])


class Subscriptions:
    """Use it on the event loop only, apart from looking up a topic in `confirmed`."""

    def __init__(self, connection: RedisConnection, fanout: Fanout, origin: bytes) -> None:
        self._connection, self._fanout, self._origin = connection, fanout, origin
        self.confirmed: set[str] = set()
        self._asked: set[str] = set()
        self._to_ask: asyncio.Queue[str] | None = None
        self._has_heard = False

    def add(self, topic: str) -> None:
        if self._to_ask is not None and topic not in self._asked:
            self._asked.add(topic)
            self._to_ask.put_nowait(topic)
            self._fanout.note_subscribing(topic, _CONFIRMATION_SECONDS)

    async def keep_forever(self) -> None:
        while True:
            try:
                async with self._connection.async_client() as client, client.pubsub() as channels:
                    await self._keep(channels)
            except* (redis.RedisError, OSError):
                pass  # The sending side reports an outage.
            await asyncio.sleep(_RETRY_SECONDS)

    async def _keep(self, channels: PubSub) -> None:
        await channels.connect()  # type: ignore[no-untyped-call]
        to_ask: asyncio.Queue[str] = asyncio.Queue()
        self._to_ask = to_ask
        self._asked = set(self._fanout.topics())
        for topic in self._asked:
            to_ask.put_nowait(topic)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._ask(channels, to_ask))
                tasks.create_task(self._listen(channels))
                tasks.create_task(self._tend(channels))
        finally:
            self._to_ask = None
            self.confirmed.clear()

    async def _ask(self, channels: PubSub, to_ask: asyncio.Queue[str]) -> None:
        while True:
            topics = [await to_ask.get(), *(to_ask.get_nowait() for _ in range(to_ask.qsize()))]
            await channels.subscribe(*(CHANNEL_PREFIX + topic for topic in topics))

    async def _tend(self, channels: PubSub) -> None:
        """Drops the topics that nobody follows any more, and pings: a dead connection looks idle for ever."""
        while True:
            self._has_heard = False
            await channels.ping()
            await asyncio.sleep(_PING_SECONDS)
            if not self._has_heard:
                raise redis.TimeoutError
            if unfollowed := self.confirmed - self._fanout.topics():
                self.confirmed -= unfollowed
                self._asked -= unfollowed
                await channels.unsubscribe(*(CHANNEL_PREFIX + topic for topic in unfollowed))

    async def _listen(self, channels: PubSub) -> None:
        while True:
            message = await channels.get_message(timeout=_PING_SECONDS)
            if message is None:
                continue
            self._has_heard = True
            if message["type"] == "subscribe":
                topic = _topic_of(message["channel"])
                self.confirmed.add(topic)
                self._fanout.note_subscribed(topic)
            elif message["type"] == "message" and not message["data"].startswith(self._origin):
                with suppress(msgspec.DecodeError, UnicodeDecodeError):
                    self._deliver(_topic_of(message["channel"]), message["data"][len(self._origin) :])

    def _deliver(self, topic: str, encoded: bytes) -> None:
        texts = _texts.decode(encoded)
        if metrics.current:
            metrics.current.relayed_pushes.inc(len(texts))
        for text in texts:
            self._fanout.deliver(topic, text)


def _topic_of(channel: bytes) -> str:
    return channel.decode().removeprefix(CHANNEL_PREFIX)
