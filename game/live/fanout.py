"""Delivers pushes to this process's sockets, and hands them to the relay for the other processes."""

import asyncio
from collections import deque
from collections.abc import Callable, KeysView
from typing import Protocol
from weakref import WeakKeyDictionary

# While Redis is down, older pushes are dropped; heartbeats make up for them.
_MOST_UNSENT = 10_000


class Listener(Protocol):
    def push(self, text: str) -> None:
        """Must not wait."""


class Fanout:
    """Use it on the event loop only, apart from `take_unsent`."""

    def __init__(self, wake_relay: Callable[[], None] | None) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._unsent: deque[tuple[str, str]] = deque(maxlen=_MOST_UNSENT)
        self._wake_relay = wake_relay
        self._subscribing: dict[str, asyncio.Event] = {}
        self._awaited: WeakKeyDictionary[Listener, set[asyncio.Event]] = WeakKeyDictionary()
        self.on_first_listener: Callable[[str], None] | None = None

    def topics(self) -> KeysView[str]:
        return self._listeners.keys()

    def subscribe(self, topic: str, listener: Listener) -> None:
        if self.on_first_listener and topic not in self._listeners:
            self.on_first_listener(topic)
        self._listeners.setdefault(topic, set()).add(listener)
        if subscribed := self._subscribing.get(topic):
            self._awaited.setdefault(listener, set()).add(subscribed)

    def note_subscribing(self, topic: str, patience: float) -> None:
        """Other processes' pushes on this topic do not arrive yet."""
        self._subscribing.setdefault(topic, asyncio.Event())
        asyncio.get_running_loop().call_later(patience, self.note_subscribed, topic)

    def note_subscribed(self, topic: str) -> None:
        if subscribed := self._subscribing.pop(topic, None):
            subscribed.set()

    async def until_subscribed(self, listener: Listener) -> None:
        """Returns at once, unless the listener has just begun to follow a topic that is new here."""
        for subscribed in self._awaited.pop(listener, ()):
            await subscribed.wait()

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    def publish(self, topic: str, text: str, sender: Listener | None = None) -> None:
        self.deliver(topic, text, sender)
        if self._wake_relay:
            self._unsent.append((topic, text))
            self._wake_relay()

    def deliver(self, topic: str, text: str, sender: Listener | None = None) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            if listener is not sender:
                listener.push(text)

    def take_unsent(self) -> list[tuple[str, str]]:
        return [self._unsent.popleft() for _ in range(len(self._unsent))]
