"""The batching writer: one thread that commits, in one transaction, all that queued during its last commit."""

import asyncio
import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError, connection

logger = logging.getLogger(__name__)

_MOST_JOBS = 200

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
        while True:
            waiting = [self._queue.get()]
            while len(waiting) < _MOST_JOBS and not self._queue.empty():
                waiting.append(self._queue.get())
            futures = [future for _, future in waiting]
            results = self._try([job for job, _ in waiting])
            futures[0].get_loop().call_soon_threadsafe(_resolve, futures, results)

    def _try(self, jobs: list[Job]) -> list[Result | None]:
        was_connected = connection.connection is not None
        try:
            results = self._commit(jobs)
        except (OperationalError, InterfaceError) as error:
            _reconnect_next_time()
            if was_connected and not self._is_failing:  # The connection may only have gone stale.
                return self._try(jobs)
            if not self._is_failing:
                logger.error("The database cannot commit, so browsers keep their moves for now: %s", error)
            self._is_failing = True
            return [None] * len(jobs)
        except Exception:
            # One job's fault must not fail the others.
            if len(jobs) > 1:
                half = len(jobs) // 2
                return self._try(jobs[:half]) + self._try(jobs[half:])
            logger.exception("A message could not be committed.")
            _reconnect_next_time()
            return [None]
        if self._is_failing:
            logger.info("The database answers again.")
        self._is_failing = False
        return list(results)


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
