"""The address at which other devices reach this server."""

import os
import re
import threading
from ipaddress import IPv4Address, ip_address
from typing import Any
from urllib.parse import urlsplit

import ifaddr
from cachetools import TTLCache, cached
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest

# Other devices cannot reach the networks that containers and virtual machines live on.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge1\d\d|veth|virbr|podman|cni|vmnet|vbox|lxc|lxd|incus)"
    r"|^hyper-v virtual|virtualbox|vmware",
    re.IGNORECASE,
)
_TUNNEL = re.compile(r"^(u?tun|tap|wg|zt|ppp)|tailscale|wireguard|wintun|zerotier|vpn", re.IGNORECASE)
# A laptop moves between networks while its server runs.
_ADAPTERS_SECONDS = 5


def full_address(request: HttpRequest, path: str) -> str:
    """An address that works from another device. If none is known, it is one that `is_loopback`."""
    return _origin_for_others(request) + path


def is_loopback(address: str) -> bool:
    """Whether it leads each device to itself."""
    host = (urlsplit(address).hostname or "").rstrip(".")
    try:
        parsed = ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return parsed.is_loopback or parsed.is_unspecified


def listens_on_loopback(request: HttpRequest) -> bool:
    """Whether other devices are shut out, at any address, until the server starts with `--host 0.0.0.0`."""
    listener = _listener(request)
    return listener is not None and ip_address(listener[0]).is_loopback


def for_templates(request: HttpRequest) -> dict[str, Any]:
    """For links that a script makes, and for `parts/only_here.html`. Error pages get these too."""
    try:
        origin = _origin_for_others(request)
    except DisallowedHost:
        origin = ""
    return {"origin_for_others": origin, "listens_on_loopback": listens_on_loopback(request)}


def is_in_container() -> bool:
    """Its own addresses are then of no use to players."""
    return "container" in os.environ


@cached(TTLCache(1, _ADAPTERS_SECONDS), lock=threading.Lock())
def network_addresses() -> list[str]:
    """The likeliest to reach a phone come first. They are read from the adapters, so nothing is sent."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # Some sandboxes withhold the list.
        return []
    found = [
        (bool(_TUNNEL.search(adapter.nice_name)), IPv4Address(entry.ip))
        for adapter in adapters
        if not _VIRTUAL_ADAPTER.search(adapter.nice_name)
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private, not str(each[1]).startswith("192.168.")))
    return [
        str(each) for _, each in found if not (each.is_loopback or each.is_link_local or each.is_unspecified)
    ]


def _origin_for_others(request: HttpRequest) -> str:
    if settings.PUBLIC_ORIGIN:
        return str(settings.PUBLIC_ORIGIN)
    own, listener = f"{request.scheme}://{request.get_host()}", _listener(request)
    if listener is None or not is_loopback(own) or listens_on_loopback(request) or is_in_container():
        return own
    host, port = listener
    addresses = (
        network_addresses() if ip_address(host).is_unspecified else [f"[{host}]" if ":" in host else host]
    )
    return f"http://{addresses[0]}:{port}".removesuffix(":80") if addresses else own


def _listener(request: HttpRequest) -> tuple[str, int] | None:
    """Only our own worker says where it listens."""
    listener: tuple[str, int] | None = getattr(request, "scope", {}).get("listens_on")
    return listener
