"""Bounds how many requests of a kind are answered at once. The others wait, with no thread, for a while."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from django.conf import settings

from game.limits import sizes

TRANSFER_PATHS = ("/data/import/", "/data/export/")
RETRY_AFTER = "5"


class NoRoom(Exception):
    def __init__(self, *, is_own_doing: bool) -> None:
        self.is_own_doing = is_own_doing
        """Whether it is the address's share that is full, and not the whole lane."""


@dataclass
class _Share:
    places: asyncio.Semaphore
    requests: int = 0


class Lane:
    """An address queues for its own share first, so its backlog never stands ahead of anyone else."""

    def __init__(self, in_all: int, per_address: int) -> None:
        self._places, self._per_address = asyncio.Semaphore(in_all), per_address
        self._shares: dict[str, _Share] = {}

    @asynccontextmanager
    async def place(self, address: str) -> AsyncIterator[None]:
        """Raises NoRoom."""
        async with AsyncExitStack() as held:
            has_share = False
            try:
                async with asyncio.timeout(sizes.REQUEST_WAIT_SECONDS):
                    if settings.RATE_LIMITS:
                        await held.enter_async_context(self._share_of(address))
                    has_share = True
                    await held.enter_async_context(self._places)
            except TimeoutError:
                raise NoRoom(is_own_doing=not has_share) from None
            yield

    @asynccontextmanager
    async def _share_of(self, address: str) -> AsyncIterator[None]:
        share = self._shares.setdefault(address, _Share(asyncio.Semaphore(self._per_address)))
        if share.requests >= self._per_address + sizes.REQUESTS_WAITING_PER_ADDRESS:
            raise NoRoom(is_own_doing=True)
        share.requests += 1
        try:
            async with share.places:
                yield
        finally:
            share.requests -= 1
            if not share.requests:
                del self._shares[address]
