"""One Daphne process."""

import os
import signal
import socket
import sys
import threading

# This import installs Twisted's asyncio reactor, so only a serving process may make it.
from daphne.server import Server

from blockfit_site.asgi import application

LARGEST_FRAME = 64 * 1024


def run_daphne(listener: socket.socket) -> None:
    from twisted.internet import reactor

    def start_listening() -> None:
        if os.name == "nt":  # Twisted cannot adopt a socket there.
            host, port = listener.getsockname()[:2]
            listener.close()
            reactor.listenTCP(port, server.http_factory, interface=host)  # type: ignore[attr-defined]
        else:
            listener.setblocking(False)
            reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)  # type: ignore[attr-defined]

    server = Server(
        application,
        endpoints=["adopted"],
        ready_callable=start_listening,
        websocket_timeout=-1,
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
    )
    # Daphne insists on an endpoint, but its own `fd:` kind cannot adopt an IPv6 socket.
    server.endpoints = []
    server.run()


def _end_with_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    run_daphne(socket.socket(fileno=int(sys.argv[1])))
