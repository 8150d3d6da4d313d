"""Makes a request that came through a proxy look as the browser sent it."""

import logging
import re
from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings

from game import problems

logger = logging.getLogger(__name__)

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]
Address = IPv4Address | IPv6Address

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
_has_advised = False


def behind_proxy(application: Application) -> Application:
    async def adjusted(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await application({**scope, **_as_sent(scope), "root_path": ""}, receive, send)

    return adjusted


def with_prefix(application: Application) -> Application:
    """Django takes the prefix off for itself, and needs it on to redirect to the right address."""

    async def prefixed(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await application({**scope, "path": settings.PATH_PREFIX + scope["path"]}, receive, send)

    return prefixed


def client_address(peer: str, headers: list[tuple[bytes, bytes]]) -> str:
    """For a request that has no scope yet."""
    scope = {"type": "http", "path": "/", "client": (peer, 0), "headers": headers}
    return str((scope | _as_sent(scope))["client"][0])


def is_trusted_proxy(peer: str) -> bool:
    address = _parsed(peer)
    if address is None:
        return False
    if settings.TRUSTED_PROXIES is None:
        # A private address alone proves nothing: a neighbour has one, and so has a container's gateway,
        # which stands in for every visitor under rootless Docker or over IPv6.
        is_on_this_machine = address.is_loopback or (settings.IS_PORT_LOCAL and address.is_private)
        return settings.PUBLIC_URL is not None and is_on_this_machine
    return _is_listed(address)


def _as_sent(scope: dict[str, Any]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if client := _forwarded_client(scope):
        changes["client"] = (client, 0)
    public = settings.PUBLIC_URL
    if public is None:
        return changes
    # A proxy may pass the prefix on or strip it; from here on it is stripped.
    if f"{scope['path']}/".startswith(f"{public.path}/"):
        changes["path"] = scope["path"].removeprefix(public.path) or "/"
    if scope["type"] == "http" and (client or (b"host", public.netloc.encode()) in scope["headers"]):
        changes["scheme"] = public.scheme
    return changes


def _forwarded_client(scope: dict[str, Any]) -> str | None:
    """Each proxy adds its own peer at the right, so the list is true only as far as trusted ones wrote it."""
    if settings.PUBLIC_URL is None and settings.TRUSTED_PROXIES is None:
        return None
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    client = _parsed(scope["client"][0]) if forwarded else None
    if client is None:
        return None
    if not is_trusted_proxy(scope["client"][0]):
        problems.note(problems.Problem.PROXY, client)
        _advise_once(client)
        return None
    for entry in reversed(forwarded.decode("latin-1").split(",")):
        earlier = _parsed(entry.strip())
        client = earlier or client
        if earlier is None or not _is_listed(earlier):
            break
    return str(client)


def _is_listed(address: Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES or ())


def _parsed(entry: str) -> Address | None:
    if with_port := _WITH_PORT.fullmatch(entry):
        entry = with_port[1] or with_port[2]
    try:
        address = ip_address(entry)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _advise_once(peer: Address) -> None:
    global _has_advised
    if not _has_advised:
        logger.warning(
            "Ignored the X-Forwarded-For header from %s. If that is your proxy, all its players share one "
            "set of rate limits until you add it to BLOCKFIT_TRUSTED_PROXIES. For a proxy on a container's "
            "host, set BLOCKFIT_PORT=127.0.0.1:8000 instead.",
            peer,
        )
    _has_advised = True
