"""The bounds on a websocket's memory that Daphne lacks."""

import asyncio
from typing import Any, ClassVar

from blockfit_site.daphne.short_path import shorten_reading, write_at_once
from blockfit_site.middleware.proxy import Application
from game.limits import allowances, sizes

# All the frames of one read are parsed before anyone else is served, and a frame can be 6 bytes.
_READ_BYTES = 4096
_UNDELIVERED_MESSAGES = 100
_SHORTEST_REST = 0.05
_UNREAD_WHEN_CROWDED = 64 * 1024


class BoundedSocket:
    """Stands between a socket and its consumer's queue.

    It reads only as fast as the consumer keeps up, and drops a socket that does not read what it is sent.
    """

    queue: "asyncio.Queue[dict[str, Any]]"
    _unread_in_all: ClassVar[int] = 0

    def __init__(self, protocol: Any) -> None:
        self._transport = transport = protocol.transport
        self._key = object()
        self._unread: int | None = None
        self._is_wanted = self._is_reading = True
        self._is_resting = False
        transport.bufferSize = _READ_BYTES
        # Twisted tells a transport's producer when its buffer fills and when it has drained.
        transport.unregisterProducer()
        transport.registerProducer(self, True)
        # Pings, pongs and fragments never reach the consumer, so both directions are metered here.
        self._begin_frame, protocol.onFrameBegin = protocol.onFrameBegin, self._meter_and_begin_frame
        protocol.sendData = self._meter_and_send
        shorten_reading(protocol, self._meter_frame)

    def put_nowait(self, event: dict[str, Any]) -> None:
        self.queue.put_nowait(event)
        self.adjust()

    def set_reading(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        self.adjust()

    def adjust(self) -> None:
        may_read = self._is_wanted and not self._is_resting and self.queue.qsize() < _UNDELIVERED_MESSAGES
        if may_read and not self._is_reading:
            self._transport.resumeProducing()
        elif self._is_reading and not may_read:
            self._transport.pauseProducing()
        self._is_reading = may_read

    def _meter_frame(self) -> None:
        wait = allowances.frames_per_socket.borrow(self._key, 1)
        if wait > _SHORTEST_REST and not self._is_resting:
            self._set_resting(True)
            asyncio.get_running_loop().call_later(wait, self._set_resting, False)

    def _meter_and_begin_frame(self) -> None:
        self._meter_frame()
        self._begin_frame()

    def _set_resting(self, is_resting: bool) -> None:
        self._is_resting = is_resting
        self.adjust()

    def _meter_and_send(self, data: bytes, *chopping: Any) -> None:
        if self._unread is not None:
            self._unread += len(data)
            BoundedSocket._unread_in_all += len(data)
            is_crowded = self._unread_in_all > sizes.UNREAD_BYTES_IN_ALL
            if self._unread > (_UNREAD_WHEN_CROWDED if is_crowded else sizes.UNREAD_BYTES):
                self._transport.abortConnection()
                return
        write_at_once(self._transport, data)

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        BoundedSocket._unread_in_all -= self._unread or 0
        self._unread = None

    def stopProducing(self) -> None:
        self.resumeProducing()


def with_back_pressure(application: Application) -> Application:
    """Reads on as events are taken, and gives consumers `scope["set_reading"]` to pause their socket."""

    async def bounded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "websocket":
            await application(scope, receive, send)
            return
        socket: BoundedSocket = scope.pop("bounded_socket")

        async def take_event() -> Any:
            event = await receive()
            socket.adjust()
            return event

        try:
            await application({**scope, "set_reading": socket.set_reading}, take_event, send)
        finally:
            socket.stopProducing()  # Twisted does not call it if Autobahn drops the socket.

    return bounded
