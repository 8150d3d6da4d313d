"""Tells the host where the game is, once it answers there."""

import http.client
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from ipaddress import ip_address

import ifaddr
from django.conf import settings

# Other devices cannot reach the networks that containers and virtual machines live on.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "podman", "cni", "vmnet", "vbox", "lxc", "lxd")


def once_answering(listener: socket.socket, action: Callable[[], None]) -> threading.Event:
    """Runs the action when this server's own health check first passes, and sets the event."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if host == "::" and not socket.has_dualstack_ipv6() else "127.0.0.1"
    answered = threading.Event()

    def wait() -> None:
        while not _is_healthy(host, port):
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


def advice_for_phones(host: str, port: int) -> str:
    """Empty where this machine's own addresses are not the ones that players use."""
    listening = ip_address(host)
    is_hidden = settings.PUBLIC_URL or "container" in os.environ
    if is_hidden or not (listening.is_loopback or listening.is_unspecified):
        return ""
    found = " or ".join(f"http://{address}:{port}/" for address in _local_addresses()[:3])
    where = found or f"port {port} of this machine's address"
    if listening.is_unspecified:
        return f"On a phone on the same network, open {where}"
    return (
        "Only this machine can reach it. For a phone on the same network, start it with --host 0.0.0.0 "
        f'(make run ARGS="--host 0.0.0.0") and open {where}'
    )


def _local_addresses() -> list[str]:
    """Read from the system's list of adapters, so nothing is sent."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # Some sandboxes withhold the list.
        return []
    addresses = [
        ip_address(entry.ip)
        for adapter in adapters
        if not adapter.nice_name.startswith(_VIRTUAL_ADAPTERS)
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    return [
        str(each) for each in addresses if each.is_private and not (each.is_loopback or each.is_link_local)
    ]
