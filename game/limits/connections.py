"""How many connections a process can hold, and the open sockets of each browser and each address."""

import selectors
import sys
from collections import Counter

from django.conf import settings

from game.caller import Caller
from game.formats import counted, plural_lazy
from game.limits import sizes

# Translators: a socket is a connection to the server.
_PER_DEVICE = plural_lazy(
    "The limit is %(count)s socket for one browser. Close some tabs.",
    "The limit is %(count)s sockets for one browser. Close some tabs.",
)
# Translators: a socket is a connection to the server. The address is a network's.
_PER_ADDRESS = plural_lazy(
    "The limit is %(count)s socket from one address.",
    "The limit is %(count)s sockets from one address.",
)
_connections: Counter[str] = Counter()

# Where select() is all there is, as on Windows, one socket more than this ends the event loop.
_SELECTABLE = 512
# For the event loop's own sockets, and the visitors who are being turned away.
_SOCKETS_KEPT_BACK = 48
# For the database, static files and uploads, so that those who are connected can play on.
_FILES_KEPT_BACK = 128
# Its game's socket, its room's socket, and two requests. A crowded server keeps no idle connection.
_CONNECTIONS_PER_PHONE = 4
_CONNECTIONS_FOR_A_HOST = 8


def most_files() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit


def is_bound_by_select() -> bool:
    return sys.platform == "win32" or issubclass(selectors.DefaultSelector, selectors.SelectSelector)


def most_connections() -> int:
    """How many this process serves at once. Any more are answered with 503."""
    files = most_files()
    most = files - min(_FILES_KEPT_BACK, files // 2)
    return min(most, _SELECTABLE - _SOCKETS_KEPT_BACK) if is_bound_by_select() else most


def most_phones() -> int:
    """The largest room that this process can serve, with its host's screen. It is at least two."""
    return max(2, (most_connections() - _CONNECTIONS_FOR_A_HOST) // _CONNECTIONS_PER_PHONE)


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
