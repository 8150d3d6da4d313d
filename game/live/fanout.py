"""Delivers pushes to this process's sockets, and hands them to the relay for the other processes."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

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

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)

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
