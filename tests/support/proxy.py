"""A loopback TCP proxy that misbehaves on request, to stand between a browser and a server."""

import contextlib
import re
import socket
import threading
import time

from tests.support.process import HOST, free_port

_UPGRADE = re.compile(rb"^upgrade: websocket\r\n", re.IGNORECASE | re.MULTILINE)
_FORBIDDEN = b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Proxy:
    """Forwards `url` to a server. The Host header passes unchanged, so the server sees one origin.

    `websockets` says what becomes of a handshake: "pass", "refuse", "hang", or "strip" of its Upgrade
    header, as an unconfigured nginx does. `swallowed` holds the bytes that were dropped. `delay` is the
    seconds that data waits in each direction.
    """

    def __init__(self, server, websockets="pass", delay=0):
        self.delay = delay
        self.server = server
        self.websockets = websockets
        self.swallowed = b""
        self.sockets_opened = 0
        self._is_down = False
        self._ends, self._unheard = set(), set()
        self._browser_ends = set()
        self._lock = threading.Lock()
        self._listener = socket.create_server((HOST, free_port()))
        self._address = self._listener.getsockname()
        self._is_closed = False
        self.url = f"http://{HOST}:{self._address[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Closes every connection. New ones work."""
        with self._lock:
            for end in self._ends:
                _hang_up(end)

    def go_down(self):
        """Closes every connection, and each new one until `mend`."""
        self._is_down = True
        self.cut()

    def mend(self):
        self._is_down = False

    def drop_requests(self):
        """On the present connections, nothing more reaches the server."""
        with self._lock:
            self._unheard |= self._browser_ends

    def drop_replies(self):
        """On the present connections, nothing more comes back."""
        with self._lock:
            self._unheard |= self._ends - self._browser_ends

    def black_hole(self):
        """Leaves the present connections half-open: nothing passes, not even their closing."""
        self.drop_requests()
        self.drop_replies()

    def close(self):
        self._is_closed = True
        self.go_down()
        # Wakes the thread that accepts, unless a browser has just done so.
        with contextlib.suppress(OSError):
            socket.create_connection(self._address).close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def _accept(self):
        with self._listener:
            while not self._is_closed:
                browser, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[browser], daemon=True).start()

    def _serve(self, browser):
        with contextlib.suppress(OSError), browser, socket.socket() as server:
            with self._lock:
                if self._is_down:
                    return
                self._ends |= {browser, server}
                self._browser_ends.add(browser)
            try:
                self._join(browser, server)
            finally:
                with self._lock:
                    for ends in (self._ends, self._browser_ends, self._unheard):
                        ends.difference_update((browser, server))

    def _join(self, browser, server):
        # A browser makes a new connection for every websocket, so only the first request can be one.
        first = browser.recv(65536)
        if _UPGRADE.search(first):
            if self.websockets == "refuse":
                browser.sendall(_FORBIDDEN)
                return
            if self.websockets == "strip":
                first = _UPGRADE.sub(b"", first)
            elif self.websockets == "hang":
                self._unheard.add(browser)
            else:
                self.sockets_opened += 1
        server.connect((HOST, self.server.port))
        for end in (browser, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        replies = threading.Thread(target=self._pump, args=[server, browser], daemon=True)
        replies.start()
        self._pump(browser, server, first)
        _hang_up(server)
        replies.join()

    def _pump(self, source, sink, data=b""):
        with contextlib.suppress(OSError):
            while data := data or source.recv(65536):
                if source in self._unheard:
                    self.swallowed += data
                else:
                    time.sleep(self.delay)
                    sink.sendall(data)
                data = b""
        if source not in self._unheard:
            _hang_up(sink)


def _hang_up(end):
    with contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
