"""Keeps a process within the connections that it can hold. Past that, visitors wait, and then get 503."""

import asyncio
import logging
import sys
import time
from contextlib import suppress
from typing import Any

from twisted.internet import tcp
from twisted.logger import globalLogPublisher

from blockfit_site.logs import warn_now_and_then
from game import problems
from game.limits.connections import is_bound_by_select, most_connections, most_files

logger = logging.getLogger(__name__)

# macOS reports no hard limit, but refuses the first of these.
_FILES_WANTED = (1_048_576, 10_240)
# When a whole room loads a page at once, places come free well within this.
_WAIT_SECONDS = 2
_LOOK_AGAIN_SECONDS = 0.02


class Door:
    """Counts the sockets of one listening port, websockets included."""

    def __init__(self) -> None:
        self._admitted: set[Any] = set()
        self._refused: set[Any] = set()
        self._full_since: float | None = None

    def guard(self, port: Any) -> None:
        _raise_limit_of_files()
        globalLogPublisher.addObserver(_notice_failed_accepts)  # type: ignore[arg-type]
        self._port, self._accept = port, port.doRead
        self._places, self._files = most_connections(), most_files()
        port.doRead, port.transport = self._take_turn, _CountedTransport

    @property
    def is_crowded(self) -> bool:
        return len(self._admitted) > self._places // 2

    def admit(self, transport: Any) -> bool:
        # Uploads take files too. A new file gets the lowest free number, so that tells how many are open.
        has_files = transport.fileno() < self._files - min(32, self._files // 8)
        if has_files and len(self._admitted) < self._places:
            self._admitted.add(transport)
            return True
        _warn()
        self._refused.add(transport)
        return False

    @property
    def may_linger(self) -> bool:
        """Whether there is room to keep a refused socket until its request has arrived."""
        return len(self._refused) <= min(16, self._places // 8)

    def release(self, transport: Any) -> None:
        self._admitted.discard(transport)
        self._refused.discard(transport)

    def _take_turn(self) -> None:
        free = self._places - len(self._admitted)
        self._full_since = None if free else self._full_since or time.monotonic()
        if self._full_since and time.monotonic() < self._full_since + _WAIT_SECONDS:
            self._port.stopReading()  # The system's own queue holds the newcomers, at no cost to us.
            asyncio.get_running_loop().call_later(_LOOK_AGAIN_SECONDS, self._open_again)
        else:
            self._port.numberAccepts = min(self._port.numberAccepts, free or 1)
            self._accept()

    def _open_again(self) -> None:
        if self._port.connected and not self._port.disconnecting:
            self._port.startReading()


door = Door()


class _CountedTransport(tcp.Server):
    def connectionLost(self, reason: Any) -> None:
        door.release(self)
        super().connectionLost(reason)


def _raise_limit_of_files() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _FILES_WANTED:
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            break


def _notice_failed_accepts(event: dict[str, Any]) -> None:
    if str(event.get("log_format")).startswith("EMFILE"):
        _warn()


def _warn() -> None:
    problems.note(problems.Problem.CONNECTIONS)
    if is_bound_by_select():
        warn_now_and_then(
            logger,
            "New visitors are turned away, as this system lets a process serve only %d connections. "
            "For more, host the game on Linux, or with Docker.",
            most_connections(),
        )
    else:
        warn_now_and_then(
            logger,
            "New visitors are turned away, as this process is out of files: it may open %d. Raise the hard "
            "limit (ulimit -Hn, LimitNOFILE in systemd, --ulimit nofile in Docker), or add workers.",
            most_files(),
        )
