"""Keeps long work for one player, an import or an export, from holding up everyone's moves."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from game.errors import OverLimit
from game.limits import sizes

_WORK_SECONDS = 0.001
_REST_SECONDS = 0.0002

Item = TypeVar("Item")


@contextmanager
def alone(lock: threading.Lock, work: str) -> Iterator[None]:
    """Such work holds a whole file in memory, so a process does one of each kind at a time."""
    if not lock.acquire(timeout=sizes.TRANSFER_WAIT_SECONDS):
        raise OverLimit(f"The server is busy with another {work}. Try again in a minute.")
    try:
        yield
    finally:
        lock.release()


def politely(items: Iterable[Item]) -> Iterator[Item]:
    """Hands over the interpreter often. The writer needs it back after each statement of a commit."""
    rested = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - rested > _WORK_SECONDS:
            time.sleep(_REST_SECONDS)
            rested = time.monotonic()
