"""The batching writer: one thread that commits together all that queued during its last commit."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Generic, TypeVar

from django.db import IntegrityError, InterfaceError, OperationalError, connection

from game import metrics, problems
from game.store.database.disk import NO_ROOM, is_disk_full
from game.store.database.waiting import leave_pool

logger = logging.getLogger(__name__)

_MOST_JOBS = 200
_SETTINGS = {
    # PostgreSQL would wait for ever, and every player with it. SQLite's limit is in its settings.
    "lock_timeout": "3s",
    # Play only looks up rows by key. A plan made while a table was small would go on reading all of it.
    "enable_seqscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "jit": "off",
}
_AT_ONCE_SECONDS = 2
# A commit costs far more than one move in it, so small ones back to back would starve the event loop.
# Smaller batches than these mean a quiet server, and larger ones are cheap enough.
_PACED_BATCH_SIZES = range(3, 24)
_PACED_COMMIT_SECONDS = 0.012

Job = TypeVar("Job")
Result = TypeVar("Result")


class Writer(Generic[Job, Result]):
    """`commit` runs a list of jobs in a transaction. It may be called again with jobs that failed."""

    def __init__(self, commit: Callable[[list[Job]], list[Result]]) -> None:
        self._commit = commit
        self._queue: SimpleQueue[tuple[Job, asyncio.Future[Result | None]]] = SimpleQueue()
        self._thread = threading.Thread(target=self._work_forever, name="writer", daemon=True)
        self._is_failing = False

    def submit(self, job: Job) -> "asyncio.Future[Result | None]":
        """Resolves after the commit, or to None if the job could not be committed."""
        if self._thread.ident is None:
            self._thread.start()
        future: asyncio.Future[Result | None] = asyncio.get_running_loop().create_future()
        self._queue.put((job, future))
        return future

    def _work_forever(self) -> None:
        leave_pool()
        while True:
            waiting = [self._queue.get()]
            began = time.monotonic()
            while len(waiting) < _MOST_JOBS and not self._queue.empty():
                waiting.append(self._queue.get())
            futures = [future for _, future in waiting]
            results = self._try([job for job, _ in waiting])
            futures[0].get_loop().call_soon_threadsafe(_resolve, futures, results)
            if len(waiting) in _PACED_BATCH_SIZES:
                time.sleep(max(0, began + _PACED_COMMIT_SECONDS - time.monotonic()))

    def _try(self, jobs: list[Job], *, may_repeat: bool = True) -> list[Result | None]:
        was_connected, began = connection.connection is not None, time.monotonic()
        try:
            if not was_connected:
                _configure_session()
            results = self._commit(jobs)
        except (OperationalError, InterfaceError) as error:
            _reconnect_next_time()
            # A connection that has only gone stale fails at once. A time-out is not worth sitting out twice.
            if was_connected and not self._is_failing and time.monotonic() - began < _AT_ONCE_SECONDS:
                return self._try(jobs)
            cause = NO_ROOM if is_disk_full(error) else "The database cannot commit"
            problems.note(problems.Problem.NO_ROOM if cause == NO_ROOM else problems.Problem.DATABASE)
            if not self._is_failing:
                logger.error("%s, so browsers keep their moves for now: %s", cause, error)
            self._is_failing = True
            return [None] * len(jobs)
        except Exception as error:
            # One job's fault must not fail the others.
            if len(jobs) > 1:
                half = len(jobs) // 2
                return self._try(jobs[:half]) + self._try(jobs[half:])
            if may_repeat and isinstance(error, IntegrityError):
                # Another worker made the same row first, and a second look will find it.
                return self._try(jobs, may_repeat=False)
            logger.exception("A message could not be committed.")
            _reconnect_next_time()
            return [None]
        if metrics.current:
            metrics.current.commits.observe(time.monotonic() - began)
        if self._is_failing:
            logger.info("The database answers again.")
            problems.note_mended(problems.Problem.NO_ROOM)
        self._is_failing = False
        return list(results)


def _configure_session() -> None:
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        if not connection.connection.is_behind_pooler:
            _configure("SESSION")


def configure_behind_pooler() -> None:
    """Call it as a commit's transaction begins. Elsewhere the session is configured, which saves a trip."""
    if connection.vendor == "postgresql" and connection.connection.is_behind_pooler:
        _configure("LOCAL")


def _configure(scope: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(";".join(f"SET {scope} {name}='{value}'" for name, value in _SETTINGS.items()))


def _reconnect_next_time() -> None:
    try:
        connection.close()
    except Exception:
        logger.debug("The broken connection did not close cleanly.", exc_info=True)
    connection.connection = None


def _resolve(futures: "list[asyncio.Future[Result | None]]", results: list[Result | None]) -> None:
    for future, result in zip(futures, results, strict=True):
        if not future.cancelled():
            future.set_result(result)
