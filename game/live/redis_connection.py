"""Redis as something that may be down: short time-outs, no retries, and a rest after each failure."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

import redis
import redis.asyncio
import redis.asyncio.retry
from redis.backoff import NoBackoff
from redis.retry import Retry

from game import problems

logger = logging.getLogger(__name__)

KEY_PREFIX = "blockfit:1"
_TIMEOUT = 0.25
_LISTENING_TIMEOUT = 3.0
_REST = 2.0

Result = TypeVar("Result")


class RedisConnection:
    def __init__(self, url: str) -> None:
        self.client = redis.Redis.from_url(
            url, socket_timeout=_TIMEOUT, socket_connect_timeout=_TIMEOUT, retry=Retry(NoBackoff(), 0)
        )
        self.is_up = True
        self._url = url
        self._resting_until = 0.0

    def async_client(self) -> redis.asyncio.Redis:
        """For listening. Nothing waits for it, so it can be more patient."""
        client: redis.asyncio.Redis = redis.asyncio.Redis.from_url(
            self._url,
            socket_timeout=_LISTENING_TIMEOUT,
            socket_connect_timeout=_LISTENING_TIMEOUT,
            retry=redis.asyncio.retry.Retry(NoBackoff(), 0),
        )
        return client

    def attempt(self, action: Callable[[redis.Redis], Result]) -> Result | None:
        """The action's result, or None if Redis failed now or a moment ago."""
        if time.monotonic() < self._resting_until:
            return None
        try:
            result = action(self.client)
        except (redis.RedisError, OSError) as error:
            if self.is_up:
                logger.warning("Redis does not answer, so play goes on from the database: %s", error)
            problems.note(problems.Problem.REDIS)
            self.is_up, self._resting_until = False, time.monotonic() + _REST
            return None
        if not self.is_up:
            logger.info("Redis answers again.")
            problems.note_mended(problems.Problem.REDIS)
        self.is_up = True
        return result
