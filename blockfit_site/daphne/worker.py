"""One Daphne process."""

import asyncio
import logging
import os
import signal
import socket
import sys
import threading
from importlib import import_module
from typing import Any

# This import installs Twisted's asyncio reactor, so only a serving process may make it.
from daphne.server import Server
from django.conf import settings
from twisted.internet.defer import Deferred

from blockfit_site.asgi import application
from blockfit_site.daphne import interpreter
from blockfit_site.daphne.admission import door
from blockfit_site.daphne.back_pressure import BoundedSocket, with_back_pressure
from blockfit_site.daphne.connections import BoundedChannel, drop_overdue_connections
from blockfit_site.daphne.requests import BoundedRequest, with_request_bounds
from game import metrics
from game.limits import sizes
from game.players.upkeep import start_upkeep

_FINISH_SECONDS = 2
_HANDSHAKE_SECONDS = 30


class Worker(Server):  # type: ignore[misc]
    listens_on: tuple[str, int]

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] != "websocket":
            extras = {"bounded_request": protocol, "listens_on": self.listens_on}
            return super().create_application(protocol, scope | extras)
        bounded = scope["bounded_socket"] = BoundedSocket(protocol)
        bounded.queue = super().create_application(protocol, scope)
        return bounded

    def protocol_disconnected(self, protocol: Any) -> None:
        """Daphne would cancel a request 10 s from now. Its thread would run on, counted by nobody."""
        answering = self.connections.get(protocol, {}).get("application_instance")
        if answering and isinstance(protocol, BoundedRequest):
            answering.add_done_callback(lambda _: self._note_ended(protocol))
        else:
            self._note_ended(protocol)

    def _note_ended(self, protocol: Any) -> None:
        if protocol in self.connections:
            super().protocol_disconnected(protocol)

    def timeout_checker(self) -> None:
        super().timeout_checker()
        drop_overdue_connections()

    def kill_all_applications(self) -> "Deferred[None]":
        """Gives requests in progress a moment. Sockets are simply dropped: their browsers resend."""
        return Deferred.fromFuture(asyncio.ensure_future(self._finish_requests()))

    async def _finish_requests(self) -> None:
        requests = [
            details["application_instance"]
            for protocol, details in self.connections.items()
            if "application_instance" in details and not hasattr(protocol, "sendMessage")
        ]
        if requests:
            await asyncio.wait(requests, timeout=_FINISH_SECONDS)


def run_daphne(listener: socket.socket) -> None:
    reactor: Any = import_module("twisted.internet.reactor")

    def start_listening() -> None:
        server.http_factory.buildProtocol = lambda address: BoundedChannel(server.http_factory)
        start_upkeep()
        server.collecting = asyncio.ensure_future(interpreter.collect_forever(server.connections.__len__))
        if settings.METRICS_TOKEN:
            metrics.start()
        if os.name == "nt":  # Twisted cannot adopt a socket there.
            host, port = server.listens_on
            listener.close()
            door.guard(reactor.listenTCP(port, server.http_factory, backlog=socket.SOMAXCONN, interface=host))
        else:
            listener.setblocking(False)
            door.guard(reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory))

    server = Worker(
        with_request_bounds(with_back_pressure(application)),
        endpoints=["adopted"],
        ready_callable=start_listening,
        websocket_timeout=-1,
        # The request is whole by then, so only our own queue is timed, as when all reconnect at once.
        websocket_handshake_timeout=_HANDSHAKE_SECONDS,
        websocket_connect_timeout=_HANDSHAKE_SECONDS,
        websocket_max_message_size=sizes.FRAME_BYTES,
        websocket_max_frame_size=sizes.FRAME_BYTES,
    )
    # Daphne insists on an endpoint, but its own `fd:` kind cannot adopt an IPv6 socket.
    server.endpoints = []
    server.listens_on = listener.getsockname()[:2]
    interpreter.tune()
    server.run()
    # A request's thread can be waiting on the loop that has just stopped, and Python would wait for it.
    logging.shutdown()
    os._exit(0)


def _end_with_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    run_daphne(socket.socket(fileno=int(sys.argv[1])))
