"""Shares the writer fairly. A fast sender is slowed down, and none of its moves is dropped."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from django.conf import settings

from game import limits
from game.play.authority import Caller
from game.play.messages import Command, Message, Open

WORK_PER_TURN = 100
_TURNS_PER_ADDRESS = 16

_gates: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
_connections: Counter[str] = Counter()


def _work_of(message: Message) -> int:
    """Roughly what a message costs the writer, counted in placements."""
    if isinstance(message, Command):
        return 10 if message.op == "undo" else 1
    if isinstance(message, Open):
        return WORK_PER_TURN if message.fork else 10 if message.since is None else 25
    return 1


def turns_of(messages: list[Message]) -> Iterator[list[Message]]:
    """Cuts a backlog into parts, each of which holds up a commit only briefly."""
    start = work = 0
    for end, message in enumerate(messages, start=1):
        work += _work_of(message)
        if work >= WORK_PER_TURN or end == len(messages):
            yield messages[start:end]
            start, work = end, 0


@asynccontextmanager
async def taking_turn(caller: Caller, turn: list[Message]) -> AsyncIterator[None]:
    """One turn at a time for a device, however many sockets it has, and a few for an address."""
    work = sum(map(_work_of, turn))
    async with _gate(caller.token_hash or f"nobody at {caller.address}", 1):
        wait = max(
            limits.work_per_device.borrow(caller.token_hash or caller.address, work),
            limits.work_per_address.borrow(caller.address, work),
        )
        if wait:
            await asyncio.sleep(wait)
        async with _gate(caller.address, _TURNS_PER_ADDRESS):
            yield


def page_gate(address: str) -> asyncio.Semaphore:
    """Each page being served has a thread, and all threads share the interpreter with the writer."""
    return _gate(f"pages for {limits.address_key(address)}", limits.PAGES_AT_ONCE)


@asynccontextmanager
async def frame_turn(address: str) -> AsyncIterator[None]:
    """An address's live pages are drawn one at a time, so a crowd there slows only itself."""
    async with _gate(f"frames for {address}", 1):
        if wait := limits.live_frames.borrow(address, 1):
            await asyncio.sleep(wait)
        yield


def _gate(key: str, width: int) -> asyncio.Semaphore:
    gate = _gates.get(key)
    if gate is None:
        gate = _gates[key] = asyncio.Semaphore(width)
    return gate


def admit(caller: Caller) -> str:
    """Counts a socket or request until `dismiss`. Returns the limit that it breaks, if any."""
    _connections.update((caller.token_hash, caller.address))
    if (
        settings.RATE_LIMITS
        and caller.token_hash
        and _connections[caller.token_hash] > limits.SOCKETS_PER_DEVICE
    ):
        return f"The limit is {limits.SOCKETS_PER_DEVICE} sockets for one browser. Close some tabs."
    if settings.RATE_LIMITS and _connections[caller.address] > limits.SOCKETS_PER_ADDRESS:
        return f"The limit is {limits.SOCKETS_PER_ADDRESS:,} sockets from one address."
    return ""


def dismiss(caller: Caller) -> None:
    for key in (caller.token_hash, caller.address):
        _connections[key] -= 1
        if not _connections[key]:
            del _connections[key]
