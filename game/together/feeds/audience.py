"""The sockets of this process that follow one subject. They share its subscriptions and its readings."""

import asyncio
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from game.together.feeds.news import News
from game.together.feeds.readings import Snapshot, Source


class Audience:
    """Use it on the event loop only."""

    def __init__(self) -> None:
        self.news = News()
        self.size = 0
        self._read_at = 0.0
        self._stage: Hashable = None
        self._new_stage = asyncio.Event()

    def note(self, snapshot: Snapshot[Any], read_at: float) -> None:
        """Whoever is first to see a new stage wakes the others."""
        if read_at <= self._read_at:
            return
        self._read_at = read_at
        self.news.listen_to(snapshot.topics)
        if snapshot.stage != self._stage:
            self._stage = snapshot.stage
            self.news.push("")
            self._new_stage.set()
            self._new_stage.clear()

    async def until_past(self, stage: Hashable) -> None:
        while self._stage == stage:
            await self._new_stage.wait()


_audiences: dict[tuple[Source[Any], str], Audience] = {}


@contextmanager
def place_in_audience(source: Source[Any], subject: str) -> Iterator[Audience]:
    audience = _audiences.setdefault((source, subject), Audience())
    audience.size += 1
    try:
        yield audience
    finally:
        audience.size -= 1
        if not audience.size:
            audience.news.listen_to(frozenset())
            del _audiences[source, subject]
