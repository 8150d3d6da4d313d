"""The bounds on a connection's memory that Daphne lacks."""

from typing import Any, ClassVar
from weakref import WeakSet

from daphne.http_protocol import WebRequest

from game import limits


class SocketFlow:
    """Lets a consumer stop reading from its socket, and drops a socket that does not read what it is sent."""

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._unread: int | None = None
        # Twisted tells a transport's producer when its buffer fills and when it has drained.
        transport.unregisterProducer()
        transport.registerProducer(self, True)

    def set_reading(self, is_reading: bool) -> None:
        if is_reading:
            self._transport.resumeProducing()
        else:
            self._transport.pauseProducing()

    def note_sent(self, size: int) -> None:
        if self._unread is not None:
            self._unread += size
            if self._unread > limits.UNREAD_BYTES:
                self._transport.abortConnection()

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        self._unread = None


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Keeps one byte more of a body than its view allows, which is enough for the view to refuse it."""

    _uploads: ClassVar[WeakSet["BoundedRequest"]] = WeakSet()
    _room = limits.REQUEST_BYTES + 1

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        is_large_import = (length or 0) > limits.REQUEST_BYTES and b"/data/import/" in self.channel._path
        if is_large_import and len(self._uploads) < limits.UPLOADS_AT_ONCE:
            self._room = limits.IMPORT_BYTES + 1
            self._uploads.add(self)
            self.notifyFinish().addBoth(lambda _: self._uploads.discard(self))

    def handleContentChunk(self, data: bytes) -> None:
        super().handleContentChunk(data[: self._room])
        self._room = max(0, self._room - len(data))
