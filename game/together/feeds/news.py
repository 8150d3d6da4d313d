"""Hears a live page's topics. A push just marks it as stale, so a slow watcher costs a player nothing."""

import asyncio
import time
from collections.abc import Set

from game.live.hub import fanout


class News:
    """Use it on the event loop only."""

    def __init__(self) -> None:
        self._topics: Set[str] = frozenset()
        self._latest = 0.0
        self._arrival = asyncio.Event()

    def listen_to(self, topics: Set[str]) -> None:
        for topic in self._topics - topics:
            fanout.unsubscribe(topic, self)
        for topic in topics - self._topics:
            fanout.subscribe(topic, self)
            self.push("")  # It may have had news while the page was being read.
        self._topics = topics

    def push(self, text: str) -> None:
        self._latest = time.monotonic()
        self._arrival.set()
        self._arrival.clear()

    async def after(self, moment: float) -> None:
        """Returns once there has been news since that moment of the monotonic clock."""
        while self._latest < moment:
            await self._arrival.wait()
