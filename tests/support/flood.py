"""A websocket with no manners, for the tests' own servers: it sends bare frames and need not read."""

import contextlib
import select
import socket
import threading
from pathlib import Path

from websockets.frames import Frame, Opcode

from tests.support.process import HOST, PATIENCE


def frame(data, opcode=Opcode.TEXT, *, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def threads_of(server):
    return len(list(Path(f"/proc/{server.pid}/task").iterdir()))


def memory_of(server, field="VmRSS"):
    """Resident bytes. Linux only."""
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024


def bare_socket(server, cookie):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(PATIENCE)
    connection.connect((HOST, server.port))
    connection.sendall(
        f"GET /ws/play/ HTTP/1.1\r\nHost: {HOST}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\nCookie: {cookie}\r\n\r\n".encode()
    )
    assert connection.recv(4096).startswith(b"HTTP/1.1 101")
    return connection


class Flood(threading.Thread):
    """Repeats some frames as fast as the server takes them, until the `with` ends or it is dropped."""

    def __init__(self, server, cookie, frames, *, reads=True, most=2**28):
        super().__init__(daemon=True)
        self.sent, self.was_dropped, self.was_held_back = 0, False, False
        self._connection = bare_socket(server, cookie)
        self._burst = frames * (1 + 65_536 // len(frames))
        self._reads, self._most, self._is_wanted = reads, most, True

    def run(self):
        link = self._connection
        link.setblocking(False)
        try:
            while self._is_wanted and self.sent < self._most:
                readable, writable, _ = select.select([link] if self._reads else [], [link], [], 0.1)
                self.was_held_back |= not writable
                with contextlib.suppress(BlockingIOError):
                    if readable and not link.recv(2**20):
                        raise ConnectionResetError
                    if writable:
                        self.sent += link.send(self._burst[self.sent % len(self._burst) :])
        except ConnectionError:
            self.was_dropped = True

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self._is_wanted = False
        self.join()
        self._connection.close()
