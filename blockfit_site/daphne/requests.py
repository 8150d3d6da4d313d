"""The bounds on an HTTP request's memory and disk that Daphne lacks."""

import io
import logging
import threading
from contextlib import suppress
from typing import IO, Any

from daphne.http_protocol import WebRequest

from blockfit_site.logs import warn_now_and_then
from blockfit_site.middleware.proxy import Application, client_address
from game import problems
from game.caller import address_key
from game.limits import sizes, uploads
from game.store.database.disk import NO_ROOM
from game.store.scratch import ScratchFile

logger = logging.getLogger(__name__)

# One byte more than a view allows is enough for the view to refuse it.
_ALWAYS_KEPT = sizes.REQUEST_BYTES + 1


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Keeps the start of any body, and the rest of an import while there is room for it."""

    body: IO[bytes] | None = None
    """The application's, once the request is whole."""
    body_fault: OSError | None = None
    """Why an import could not be kept. The rest is read and dropped, or its browser would hear no answer."""
    content: IO[bytes]
    _uploader: str | None = None
    _room_taken = 0

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.hung_up = threading.Event()
        # Twisted would parse a form on the event loop, for nothing: Django parses it again in a thread.
        self._parsePOSTFormSubmission = False

    def gotLength(self, length: int | None) -> None:
        self.content = ScratchFile()
        if (
            self._is_import()
            and _ALWAYS_KEPT <= (length or 0) <= sizes.IMPORT_BYTES
            and not self._is_upgrade()
        ):
            sent = self.requestHeaders.getAllRawHeaders()
            headers = [(name.lower(), value) for name, values in sent for value in values]
            self._uploader = address_key(client_address(self.client.host, headers))

    def handleContentChunk(self, data: bytes) -> None:
        self.channel.note_body_bytes(len(data))
        try:
            if self.body_fault is None:
                self._keep(data)
        except OSError as error:
            if self._is_import():
                self.discard_body()
                self.content, self.body_fault = io.BytesIO(), error
                return
            problems.note(problems.Problem.NO_ROOM)
            warn_now_and_then(logger, "A request's body cannot be kept in the data folder: %s", error)
            self.channel.turn_away("503 Service Unavailable", f"{NO_ROOM} for this request.")

    def _keep(self, data: bytes) -> None:
        if self._uploader is not None:
            if uploads.take_room(self._uploader, len(data)):
                self._room_taken += len(data)
                self.content.write(data)
                return
            self._give_back_room()
            self.content.truncate(self.content.seek(min(self.content.tell(), _ALWAYS_KEPT)))
        self.content.write(data[: _ALWAYS_KEPT - self.content.tell()])

    def process(self) -> Any:
        if not self._is_upgrade():  # Daphne would queue the whole body in memory.
            self.body, self.content = self.content, io.BytesIO()
        processing = super().process()
        if self.application_queue is None:
            self.discard_body()
        return processing

    def connectionLost(self, reason: Any) -> None:
        self.hung_up.set()
        if self.body is None:
            self.discard_body()
        super().connectionLost(reason)

    def discard_body(self) -> None:
        self._give_back_room()
        if file := self.body or self.content:
            file.close()

    def _give_back_room(self) -> None:
        if self._uploader is not None:
            uploads.give_back(self._uploader, self._room_taken)
            self._uploader = None

    def _is_import(self) -> bool:
        return bool(self.channel._path.partition(b"?")[0].endswith(b"/data/import/"))

    def _is_upgrade(self) -> bool:
        return bool(self.requestHeaders.getRawHeaders(b"Upgrade", [b""])[0].lower() == b"websocket")


def with_request_bounds(application: Application) -> Application:
    """Sends only as fast as the client reads, and gives the scope a `body_file` and a `hung_up` event."""

    async def bounded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        request: BoundedRequest = scope.pop("bounded_request")

        async def send_when_read(event: dict[str, Any]) -> None:
            if channel := getattr(request, "channel", None):
                await channel.is_writable.wait()
            if request.hung_up.is_set():
                raise ConnectionResetError
            await send(event)

        try:
            with suppress(ConnectionResetError):
                extras = {
                    "body_file": request.body,
                    "hung_up": request.hung_up,
                    "body_fault": request.body_fault,
                }
                await application(scope | extras, receive, send_when_read)
        finally:
            request.discard_body()

    def route(scope: dict[str, Any], receive: Any, send: Any) -> Any:
        return (bounded if scope["type"] == "http" else application)(scope, receive, send)

    return route
