"""Counts the open sockets of each browser and each address."""

from collections import Counter

from django.conf import settings
from django.utils.translation import ngettext_lazy

from game.caller import Caller
from game.formats import counted
from game.limits import sizes

# Translators: a socket is a connection to the server.
_PER_DEVICE = ngettext_lazy(
    "The limit is %(count)s socket for one browser. Close some tabs.",
    "The limit is %(count)s sockets for one browser. Close some tabs.",
    "count",
)
# Translators: a socket is a connection to the server. The address is a network's.
_PER_ADDRESS = ngettext_lazy(
    "The limit is %(count)s socket from one address.",
    "The limit is %(count)s sockets from one address.",
    "count",
)
_connections: Counter[str] = Counter()


def admit(caller: Caller) -> str:
    """Counts a socket or request until `dismiss`. Returns the limit that it breaks, if any."""
    _connections.update((caller.token_hash, caller.address))
    if (
        settings.RATE_LIMITS
        and caller.token_hash
        and _connections[caller.token_hash] > sizes.SOCKETS_PER_DEVICE
    ):
        return caller.reads(counted(_PER_DEVICE, sizes.SOCKETS_PER_DEVICE))
    if settings.RATE_LIMITS and _connections[caller.address] > sizes.SOCKETS_PER_ADDRESS:
        return caller.reads(counted(_PER_ADDRESS, sizes.SOCKETS_PER_ADDRESS))
    return ""


def dismiss(caller: Caller) -> None:
    for key in (caller.token_hash, caller.address):
        _connections[key] -= 1
        if not _connections[key]:
            del _connections[key]
