"""Keeps a thread from waiting long for PostgreSQL. SQLite's one limit is in its settings."""

import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from django.db import connection as own_connection
from django.db.backends.signals import connection_created
from django.dispatch import receiver

if TYPE_CHECKING:
    import psycopg

_CANCEL_SECONDS = 1

Steps = Generator[Any, Any, Any]


class _Patience(threading.local):
    seconds: float | None = None


_patience = _Patience()


@contextmanager
def statement_deadline(seconds: float) -> Iterator[None]:
    """Any one statement or commit of this thread that takes longer raises OperationalError.

    It is timed here: PgBouncer would lose a time-out set on the session, and a hung server would ignore it.
    """
    before, _patience.seconds = _patience.seconds, seconds
    try:
        yield
    finally:
        _patience.seconds = before


def leave_pool() -> None:
    """Gives this thread a connection of its own, so it never queues for one. Call it before any query."""
    shared = own_connection.settings_dict
    options = {name: value for name, value in shared["OPTIONS"].items() if name != "pool"}
    own_connection.settings_dict = shared | {"OPTIONS": options}


@receiver(connection_created)
def _time_waits(connection: Any, **signal: Any) -> None:
    # Every exchange with the server passes through `wait`, while Django's hooks miss commits and plain SQL.
    if connection.vendor == "postgresql":
        connection.connection.wait = partial(_wait, connection.connection)


def _wait(driver: "psycopg.Connection[Any]", steps: Steps, *args: Any, **options: Any) -> Any:
    if _patience.seconds is not None:
        steps = _within(_patience.seconds, driver, steps)
    return type(driver).wait(driver, steps, *args, **options)


def _within(seconds: float, driver: "psycopg.Connection[Any]", steps: Steps) -> Steps:
    """psycopg resumes its steps several times a second, with nothing ready if the server is silent."""
    import psycopg  # It needs libpq, which a site on SQLite may lack.

    deadline = time.monotonic() + seconds
    try:
        awaited = next(steps)
        while (ready := (yield awaited)) or time.monotonic() < deadline:
            awaited = steps.send(ready)
    except StopIteration as end:
        return end.value
    with suppress(psycopg.Error):  # Or the server would go on waiting for its lock.
        driver.cancel_safe(timeout=_CANCEL_SECONDS)
    driver.close()
    raise psycopg.OperationalError(f"no answer in {seconds} s")
