"""Makes a busy browser or address wait its turn. It is slowed down, and nothing that it sent is dropped."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from game.caller import Caller
from game.limits import allowances

_TURNS_PER_ADDRESS = 16

_gates: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()


@asynccontextmanager
async def writer_turn(caller: Caller, work: int) -> AsyncIterator[None]:
    """One turn at a time for a device, however many sockets it has, and a few for an address."""
    async with _gate(caller.token_hash or f"nobody at {caller.address}", 1):
        wait = max(
            allowances.work_per_device.borrow(caller.token_hash or caller.address, work),
            allowances.work_per_address.borrow(caller.address, work),
        )
        if wait:
            await asyncio.sleep(wait)
        async with _gate(caller.address, _TURNS_PER_ADDRESS):
            yield


@asynccontextmanager
async def update_turn(address: str) -> AsyncIterator[None]:
    """An address's live pages are drawn one at a time, so a crowd there slows only itself."""
    async with _gate(f"updates for {address}", 1):
        if wait := allowances.live_updates.borrow(address, 1):
            await asyncio.sleep(wait)
        yield


@asynccontextmanager
async def shared_update_turn(address: str, kind: str) -> AsyncIterator[None]:
    """For a page that is drawn without reading. Each kind queues apart, so phones hold up no screen."""
    async with _gate(f"{kind} updates for {address}", 1):
        if wait := allowances.shared_updates.borrow(address, 1):
            await asyncio.sleep(wait)
        yield


def _gate(key: str, width: int) -> asyncio.Semaphore:
    gate = _gates.get(key)
    if gate is None:
        gate = _gates[key] = asyncio.Semaphore(width)
    return gate
