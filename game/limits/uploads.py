"""Shares out the disk that large uploads take. Only what has arrived counts, so a slow one holds little."""

from collections import Counter

from django.conf import settings

from game.limits import sizes

_held: Counter[str] = Counter()


def take_room(address: str, size: int) -> bool:
    if settings.RATE_LIMITS and _held[address] + size > sizes.IMPORT_BYTES:
        return False
    if _held.total() + size > sizes.UPLOADS_HELD * sizes.IMPORT_BYTES:
        return False
    _held[address] += size
    return True


def give_back(address: str, size: int) -> None:
    _held[address] -= size
    if not _held[address]:
        del _held[address]
