"""Tunes Python for thousands of sockets, where each look by the collector is a pause for all."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

_YOUNG_SECONDS = 0.1
_GROWTH_CHECK_SECONDS = 5
_FULL_SECONDS = 600
_FULL_AFTER_GROWTH = 1.5
_BLOCKS_PER_CONNECTION = 400
_NEVER = 2**31 - 1


def tune() -> None:
    # The writer gives up the interpreter at every database call, and would wait 5 ms to get it back.
    sys.setswitchinterval(0.001)
    gc.collect()
    gc.freeze()  # The collector need never look at what start-up made.
    gc.set_threshold(10_000, 1, _NEVER)


async def collect_forever(count_connections: Callable[[], int]) -> None:
    """Python counts objects made less objects freed, so steady play would save up for one long pause."""
    while True:
        kept, held, due = sys.getallocatedblocks(), count_connections(), time.monotonic() + _FULL_SECONDS
        while time.monotonic() < due:
            for _ in range(round(_GROWTH_CHECK_SECONDS / _YOUNG_SECONDS)):
                await asyncio.sleep(_YOUNG_SECONDS)
                gc.collect(1)
            # What a gathering crowd brings is not garbage, and a full look would stop all of them.
            in_use = kept + max(0, count_connections() - held) * _BLOCKS_PER_CONNECTION
            if sys.getallocatedblocks() > in_use * _FULL_AFTER_GROWTH:
                break
        gc.collect()
