"""Long work is done in short steps, so that everyone's moves go in between."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import TypeVar

from django.db import OperationalError, connection, transaction

COMMANDS_PER_STEP = 2_000
ROWS_PER_STEP = 200
"""For rows that go through the ORM, or have several indexes."""

_LONGEST_WAIT_SECONDS = 5

Item = TypeVar("Item")

_rest = threading.local()
_queue: deque[object] = deque()
_queue_moved = threading.Condition()


@contextmanager
def own_turn() -> Iterator[None]:
    """First come, first served within this process.

    SQLite has one write lock, which waiters poll for, so a busy thread could keep it from the others.
    """
    ticket = object()
    with _queue_moved:
        _queue.append(ticket)
        if not _queue_moved.wait_for(lambda: _queue[0] is ticket, _LONGEST_WAIT_SECONDS):
            _queue.remove(ticket)
            raise OperationalError("database is locked")
    try:
        yield
    finally:
        with _queue_moved:
            _queue.popleft()
            _queue_moved.notify_all()


@contextmanager
def in_order() -> Iterator[None]:
    """A transaction that waits its turn. It cannot be nested."""
    with own_turn() if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def step() -> Iterator[None]:
    """On SQLite, steps fill at most two thirds of the time, which leaves gaps for other processes to find."""
    if connection.vendor == "sqlite":
        time.sleep(max(0, getattr(_rest, "until", 0) - time.monotonic()))
    with in_order():
        began = time.monotonic()
        yield
    _rest.until = time.monotonic() + (time.monotonic() - began) / 2


def in_groups(items: Iterable[Item], size: int = ROWS_PER_STEP) -> Iterator[list[Item]]:
    remaining = iter(items)
    while group := list(islice(remaining, size)):
        yield group
