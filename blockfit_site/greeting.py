"""Tells the host where the game is, once it answers there."""

import http.client
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from ipaddress import ip_address

from django.conf import settings

from game.views.addresses import is_in_container, network_addresses


def own_address(host: str) -> str:
    """Where this machine reaches a server that listens on `host`."""
    if not ip_address(host).is_unspecified:
        return host
    # Windows gets a socket from Twisted, which takes IPv6 alone there.
    is_ipv6_only = host == "::" and (sys.platform == "win32" or not socket.has_dualstack_ipv6())
    return "::1" if is_ipv6_only else "127.0.0.1"


def once_answering(listener: socket.socket, action: Callable[[], None]) -> threading.Event:
    """Runs the action when this server's own health check first passes, and sets the event."""
    host, port = listener.getsockname()[:2]
    answered = threading.Event()

    def wait() -> None:
        while not _is_healthy(own_address(host), port):
            time.sleep(0.1)
        answered.set()
        action()

    threading.Thread(target=wait, name="greeting", daemon=True).start()
    return answered


def _is_healthy(host: str, port: int) -> bool:
    connection = http.client.HTTPConnection(host, port, timeout=10)
    with suppress(OSError, http.client.HTTPException), closing(connection):
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    return False


def addresses_for_phones(host: str, port: int) -> list[str]:
    """Where they differ from the one that this machine uses."""
    if settings.PUBLIC_URL or is_in_container() or not ip_address(host).is_unspecified:
        return []
    return [f"http://{address}:{port}/" for address in network_addresses()]


def advice_for_phones(host: str, port: int) -> str:
    """Empty where this machine's own addresses are not the ones that players use."""
    listening = ip_address(host)
    if settings.PUBLIC_URL or is_in_container() or not (listening.is_loopback or listening.is_unspecified):
        return ""
    found = " or ".join(f"http://{address}:{port}/" for address in network_addresses()[:3])
    where = found or f"port {port} of this machine's address"
    if listening.is_unspecified:
        return f"Use that address on this machine. On a phone on the same network, open {where}"
    return (
        "Only this machine can reach it. For a phone on the same network, start it with --host 0.0.0.0 "
        f'(make run ARGS="--host 0.0.0.0") and on the phone open {where}'
    )
