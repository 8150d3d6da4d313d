"""Feeds that a crowd follows. A process reads their subject once, and draws each viewer's page from that."""

import threading
import time
from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from game import clock
from game.limits import allowances
from game.store.players import PlayerRef
from game.together.feeds.updates import Feed, Update

# However many sockets follow a subject, it is read no more often than this.
TICK_SECONDS = 0.2
_KEPT_SECONDS = 5

State = TypeVar("State")


@dataclass(frozen=True)
class Snapshot(Generic[State]):
    """A subject as it stands, for every viewer."""

    state: State
    topics: frozenset[str]
    stage: Hashable
    """When this changes, every viewer is told at once, whatever their pace."""
    changes_at: int
    """When the clock alone will change it, or 0."""
    rows: int
    """What it cost to read."""


@dataclass(frozen=True)
class Reading(Generic[State]):
    began: float
    """On the monotonic clock. It holds all that was committed before then."""
    snapshot: Snapshot[State] | None
    """None if there is no such subject."""


class Source(ABC, Generic[State]):
    """Reads subjects, and keeps the latest reading of each for a moment. Any thread may use it."""

    def __init__(self) -> None:
        self._latest: OrderedDict[str, Reading[State]] = OrderedDict()
        self._lock = threading.Lock()

    @abstractmethod
    def look_up(self, subject: str) -> Snapshot[State] | None:
        """Must write nothing."""

    def catch_up(self, subject: str) -> None:
        """Stores what the clock has brought about, so that no viewer is shown what could be taken back."""
        return

    def renew(self, subject: str) -> Reading[State]:
        self.catch_up(subject)
        return self.read(subject)

    def kept(self, subject: str, since: float) -> Reading[State] | None:
        """The latest reading, if it began after `since` and the clock has not outdated it."""
        reading = self._latest.get(subject)
        if reading is None or reading.began <= since:
            return None
        return None if reading.snapshot and 0 < reading.snapshot.changes_at <= clock.now() else reading

    def read(self, subject: str) -> Reading[State]:
        reading = Reading(time.monotonic(), self.look_up(subject))
        with self._lock:
            rival = self._latest.pop(subject, reading)
            self._latest[subject] = max(reading, rival, key=lambda each: each.began)
            while self._latest and next(iter(self._latest.values())).began < reading.began - _KEPT_SECONDS:
                self._latest.popitem(last=False)
        return reading

    def kept_for_poll(self, subject: str) -> Reading[State] | None:
        """A poll hears no news, so it reads again, unless so many poll that they have to share."""
        reading = self.kept(subject, time.monotonic() - TICK_SECONDS)
        if reading and reading.snapshot and not allowances.polled_rows.take(subject, reading.snapshot.rows):
            return reading
        return None


class SharedFeed(Feed, Generic[State]):
    source: Source[State]

    @abstractmethod
    def draw(self, state: State, viewer: PlayerRef | None) -> Update:
        """Called for every viewer, so its cost must not grow with their number."""

    def pace(self, state: State) -> float:
        """The seconds from one update to the next, within a stage."""
        return 0

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        return self.update_from(self.source.read(subject), viewer)

    def update_from(self, reading: Reading[State], viewer: PlayerRef | None) -> Update:
        return self.draw(reading.snapshot.state, viewer) if reading.snapshot else Update({}, is_last=True)
