"""Makes a request that came through a proxy look as the browser sent it."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]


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
    return settings.PUBLIC_URL is not None and _is_private(peer)


def _as_sent(scope: dict[str, Any]) -> dict[str, Any]:
    public = settings.PUBLIC_URL
    if public is None:
        return {}
    changes: dict[str, Any] = {}
    # A proxy may pass the prefix on or strip it; from here on it is stripped.
    if f"{scope['path']}/".startswith(f"{public.path}/"):
        changes["path"] = scope["path"].removeprefix(public.path) or "/"
    forwarded = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
    is_proxied = bool(forwarded) and _is_private(scope["client"][0])
    if is_proxied:
        # Only the rightmost address was written by our own proxy.
        client = forwarded[-1].decode("latin-1").rpartition(",")[2].strip()
        changes["client"] = (client, 0)
    if scope["type"] == "http" and (is_proxied or (b"host", public.netloc.encode()) in scope["headers"]):
        changes["scheme"] = public.scheme
    return changes


def _is_private(peer: str) -> bool:
    address = ip_address(peer)
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_private
