"""An HTTP connection, until it closes or becomes a websocket: its deadlines, and its address's share."""

import asyncio
import math
import time
from collections import Counter
from typing import Any

from django.conf import settings
from twisted.web.http import HTTPChannel

from blockfit_site.daphne.admission import door
from blockfit_site.daphne.requests import BoundedRequest
from blockfit_site.middleware.proxy import is_trusted_proxy
from game.caller import address_key
from game.limits import sizes

_open: set["BoundedChannel"] = set()
_open_from: Counter[str] = Counter()
_kept_alive: set["BoundedChannel"] = set()
_FULL = ("503 Service Unavailable", "The server is full. Try again in a moment.")
_LINGER_SECONDS = 2


def drop_overdue_connections() -> None:
    now = time.monotonic()
    for channel in [channel for channel in _open if channel.deadline < now]:
        channel.transport.abortConnection()


def _close_idle_connections() -> None:
    """A browser keeps up to six for later, which would be most of a crowded server's places."""
    while _kept_alive:
        channel = _kept_alive.pop()
        if not channel.requests:
            channel.loseConnection()  # type: ignore[no-untyped-call]


class BoundedChannel(HTTPChannel):
    """The deadline runs whenever it is the client's turn: to send a request, or to read a response."""

    requestFactory = BoundedRequest
    transport: Any
    deadline: float
    _body_deadline: float
    _is_refused = False

    def __init__(self, factory: Any) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.factory = factory
        self.is_writable = asyncio.Event()
        self.is_writable.set()
        self._restart_clock()

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        peer = self.transport.getPeer().host
        self._address = address_key(peer)
        _open.add(self)
        _open_from[self._address] += 1
        is_over_share = settings.RATE_LIMITS and _open_from[self._address] > sizes.CONNECTIONS_PER_ADDRESS
        if not door.admit(self.transport):
            self._refuse()
        elif is_over_share and not is_trusted_proxy(peer):
            limit = f"The limit is {sizes.CONNECTIONS_PER_ADDRESS:,} connections from one address."
            self.turn_away("429 Too Many Requests", limit)
        if door.is_crowded:
            _close_idle_connections()

    def turn_away(self, status: str, text: str) -> None:
        self._answer(status, text)
        self.loseConnection()  # type: ignore[no-untyped-call]

    def _refuse(self) -> None:
        """Closing on an unread request resets the connection, and Windows then discards the answer."""
        if door.may_linger:
            self._answer(*_FULL)
            self._is_refused, self.deadline = True, time.monotonic() + _LINGER_SECONDS
        else:
            self.turn_away(*_FULL)

    def _answer(self, status: str, text: str) -> None:
        head = f"Content-Type: text/plain\r\nContent-Length: {len(text)}\r\nConnection: close"
        self.transport.write(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n{text}".encode())

    def dataReceived(self, data: bytes) -> None:
        if self._is_refused:
            self.loseConnection()  # type: ignore[no-untyped-call]
        else:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def writeHeaders(self, version: bytes, code: bytes, reason: bytes, headers: Any) -> None:
        if door.is_crowded:
            self.persistent = False
            headers.setRawHeaders(b"Connection", [b"close"])
        super().writeHeaders(version, code, reason, headers)  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:
        self._restart_clock()
        super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def note_body_bytes(self, count: int) -> None:
        earned = self.deadline + count / sizes.BODY_BYTES_PER_SECOND
        self.deadline = min(earned, time.monotonic() + sizes.IDLE_SECONDS, self._body_deadline)

    def allContentReceived(self) -> None:
        if self.transport.disconnecting:
            return
        if self.is_writable.is_set():
            self.deadline = math.inf
        self._body_deadline = math.inf
        super().allContentReceived()  # type: ignore[no-untyped-call]
        if self.transport.protocol is not self:  # It is a websocket now.
            self._forget()

    def pauseProducing(self) -> None:
        super().pauseProducing()  # type: ignore[no-untyped-call]
        self.is_writable.clear()
        now = time.monotonic()
        self._body_deadline = min(self._body_deadline, now + sizes.BODY_SECONDS)
        self.deadline = min(self.deadline, now + sizes.IDLE_SECONDS, self._body_deadline)

    def resumeProducing(self) -> None:
        super().resumeProducing()  # type: ignore[no-untyped-call]
        self.is_writable.set()
        if self._handlingRequest:
            self.deadline = self._body_deadline

    def requestDone(self, request: Any) -> None:
        self._restart_clock()
        if self in _open:
            _kept_alive.add(self)
        super().requestDone(request)  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self._forget()
        self.is_writable.set()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def _restart_clock(self) -> None:
        now = time.monotonic()
        self.deadline, self._body_deadline = now + sizes.IDLE_SECONDS, now + sizes.BODY_SECONDS

    def _forget(self) -> None:
        _kept_alive.discard(self)
        if self in _open:
            _open.remove(self)
            _open_from[self._address] -= 1
            if not _open_from[self._address]:
                del _open_from[self._address]
