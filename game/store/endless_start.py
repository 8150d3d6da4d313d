"""The level and the first tries in a row that an endless puzzle began with, which its run keeps."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from game.rules.setup import Setup

LEVELS = 20
Level = Annotated[int, Meta(ge=0, le=LEVELS)]
"""0 for a run that is no endless puzzle."""

_SEEDS_PER_FIRST_TRY = 32
FIRST_PACKED_SEED = 2**32 - _SEEDS_PER_FIRST_TRY * 2**16


class EndlessStart(NamedTuple):
    level: int = 0
    first_tries: int = 0


def endless_start(level: int, first_tries: int, seed: int, setup: Setup | None) -> EndlessStart:
    """Format 2 packed both into the seed, and its export files and browsers' unsent runs still do."""
    if setup is None or setup.is_dealt:
        return EndlessStart()
    if level:
        return EndlessStart(level, first_tries)
    if seed < FIRST_PACKED_SEED:
        return EndlessStart()
    first_tries, levels_below = divmod(seed - FIRST_PACKED_SEED, _SEEDS_PER_FIRST_TRY)
    return EndlessStart(min(levels_below + 1, LEVELS), first_tries)
