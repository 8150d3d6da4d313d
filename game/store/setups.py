"""A setup as a run's row keeps it."""

from functools import lru_cache

import msgspec
from django.db.models import Q

from game.rules.setup import Setup, setup_id

# Which runs are plain games, and which have a setup. Only `setup_id` has an index.
IS_GAME = Q(setup="")
IS_PUZZLE = Q(setup_id__gt="")
IS_STAGE = IS_PUZZLE & Q(setup__contains='"stage":{')


def stored_setup(edition_id: str, setup: Setup | None) -> tuple[str, str]:
    """The columns `setup` and `setup_id`."""
    return (msgspec.json.encode(setup).decode(), setup_id(edition_id, setup)) if setup else ("", "")


@lru_cache(maxsize=1024)
def read_setup(stored: str) -> Setup | None:
    """Raises msgspec.DecodeError."""
    return msgspec.json.decode(stored, type=Setup) if stored else None
