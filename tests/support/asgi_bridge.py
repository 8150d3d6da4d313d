"""Lets blocking clients talk to the ASGI application in this process, with no network in between."""

import asyncio
import functools
import queue
import threading
from urllib.parse import urlsplit

import httpx

from tests.support.process import HOST, PATIENCE

# Nothing is ever sent there: a client that is given this address uses the bridge.
URL = "http://in-process.test"
_CLIENT = (HOST, 1)


@functools.cache
def _loop():
    """One for the whole process, as in a server, since the hub and the writer keep hold of it."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="application", daemon=True).start()
    return loop


def _application():
    from blockfit_site.asgi import application  # It needs Django to be set up first.

    return application


class Transport(httpx.BaseTransport):
    def handle_request(self, request):
        transport = httpx.ASGITransport(_application(), client=_CLIENT)

        async def answer():
            response = await transport.handle_async_request(request)
            body = b"".join([chunk async for chunk in response.stream])
            return httpx.Response(
                response.status_code, headers=response.headers, stream=httpx.ByteStream(body)
            )

        request.read()
        return asyncio.run_coroutine_threadsafe(answer(), _loop()).result(PATIENCE)


class Socket:
    """Reaches a consumer with the `send` and `recv` of a websocket. It has no frames and no back-pressure."""

    def __init__(self, path, headers):
        headers = {"Host": urlsplit(URL).netloc, **headers}
        scope = {
            "type": "websocket",
            "scheme": "ws",
            "path": path,
            "raw_path": path.encode(),
            "query_string": b"",
            "headers": [(name.lower().encode(), value.encode()) for name, value in headers.items()],
            "client": _CLIENT,
        }
        self._sent, self._received = asyncio.Queue(), queue.SimpleQueue()

        async def deliver(event):
            self._received.put(event)

        self._consumer = asyncio.run_coroutine_threadsafe(
            _application()(scope, self._sent.get, deliver), _loop()
        )
        self._consumer.add_done_callback(lambda _: self._received.put({"type": "the consumer ended"}))
        self._put("connect")
        self._expect("accept", PATIENCE)

    def send(self, data):
        self._put("receive", **{"text" if isinstance(data, str) else "bytes": data})

    def recv(self, timeout=PATIENCE):
        return self._expect("send", timeout)["text"]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._put("disconnect", code=1000)
        self._consumer.result(PATIENCE)

    def _put(self, kind, **fields):
        _loop().call_soon_threadsafe(self._sent.put_nowait, {"type": f"websocket.{kind}", **fields})

    def _expect(self, kind, timeout):
        event = self._received.get(timeout=timeout)
        if event["type"] != f"websocket.{kind}":
            raise ConnectionError(f"Expected websocket.{kind}, got {event}.")
        return event
