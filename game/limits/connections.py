"""Counts the open sockets of each browser and each address."""

from collections import Counter

from django.conf import settings

from game.caller import Caller
from game.limits import sizes

_connections: Counter[str] = Counter()


def admit(caller: Caller) -> str:
    """Counts a socket or request until `dismiss`. Returns the limit that it breaks, if any."""
    _connections.update((caller.token_hash, caller.address))
    if (
        settings.RATE_LIMITS
        and caller.token_hash
        and _connections[caller.token_hash] > sizes.SOCKETS_PER_DEVICE
    ):
        return f"The limit is {sizes.SOCKETS_PER_DEVICE} sockets for one browser. Close some tabs."
    if settings.RATE_LIMITS and _connections[caller.address] > sizes.SOCKETS_PER_ADDRESS:
        return f"The limit is {sizes.SOCKETS_PER_ADDRESS:,} sockets from one address."
    return ""


def dismiss(caller: Caller) -> None:
    for key in (caller.token_hash, caller.address):
        _connections[key] -= 1
        if not _connections[key]:
            del _connections[key]
