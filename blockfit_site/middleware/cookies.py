"""Chooses the cookies that a request goes by, among those of several sites and several players.

Sites may share a host name. Cookies ignore ports, so one site can replace another's, or hide it from plain
http by making it Secure. Each site therefore also sets a copy under a name of its own, and goes by that
when this has happened.
"""

import hashlib
from typing import Any

from django.conf import settings

from blockfit_site.middleware.proxy import Application
from game.players.held import FIRST, HELD_COOKIES, PLAYER_HEADER, PLAYER_PROTOCOL, token_to_use
from game.players.identity import COOKIE_NAME

_COPIED = (COOKIE_NAME.encode(), settings.CSRF_COOKIE_NAME.encode())

Headers = list[tuple[bytes, bytes]]


def with_own_cookies(application: Application) -> Application:
    async def chosen(scope: dict[str, Any], receive: Any, send: Any) -> None:
        cookies, suffix = _nearest(scope["headers"]), _suffix_of_site(scope["headers"])
        for name in _COPIED:
            _prefer_copy(cookies, name, suffix)
        _choose_player(cookies, _player_named(scope))
        headers = [header for header in scope["headers"] if header[0] != b"cookie"]
        if cookies:
            headers.append((b"cookie", b"; ".join(b"=".join(cookie) for cookie in cookies.items())))

        async def send_with_copies(event: dict[str, Any]) -> None:
            if event["type"] == "http.response.start":
                event = {**event, "headers": [*event["headers"], *_copies(event["headers"], suffix)]}
            await send(event)

        # A program keeps the one cookie that the protocol names, and has no use for a copy.
        is_browser = _COPIED[0] + suffix in cookies or b"text/html" in dict(headers).get(b"accept", b"")
        wants_copies = is_browser and scope["type"] == "http"
        await application({**scope, "headers": headers}, receive, send_with_copies if wants_copies else send)

    return chosen


def _nearest(headers: Headers) -> dict[bytes, bytes]:
    """A site under /blocks/ is also sent the cookies of one at /, under the same names.

    Browsers put the cookie with the longest path first, while Django would read the last.
    """
    nearest: dict[bytes, bytes] = {}
    for cookie in b";".join(value for name, value in headers if name == b"cookie").split(b";"):
        name, _, value = cookie.partition(b"=")
        if name.strip():
            nearest.setdefault(name.strip(), value.strip())
    return nearest


def _suffix_of_site(headers: Headers) -> bytes:
    site = (settings.PUBLIC_ORIGIN + settings.PATH_PREFIX).encode() or dict(headers).get(b"host", b"")
    return b"_" + hashlib.sha256(site).hexdigest()[:8].encode()


def _prefer_copy(cookies: dict[bytes, bytes], name: bytes, suffix: bytes) -> None:
    """A value that no site has a copy of was set by a program, and stands."""
    copies = {value for each, value in cookies.items() if each.startswith(name + b"_")}
    if name + suffix in cookies and (name not in cookies or cookies[name] in copies):
        cookies[name] = cookies[name + suffix]


def _player_named(scope: dict[str, Any]) -> str:
    """A browser cannot give a websocket a header, but can give it a protocol."""
    for protocol in scope.get("subprotocols") or ():
        if protocol.startswith(PLAYER_PROTOCOL):
            return str(protocol.removeprefix(PLAYER_PROTOCOL))
    return next((value.decode("latin-1") for name, value in scope["headers"] if name == PLAYER_HEADER), "")


def _choose_player(cookies: dict[bytes, bytes], named: str) -> None:
    if named in ("", FIRST) and not any(name.startswith(HELD_COOKIES.encode()) for name in cookies):
        return
    readable = {name.decode("latin-1"): value.decode("latin-1") for name, value in cookies.items()}
    cookies[COOKIE_NAME.encode()] = token_to_use(readable, named).encode()


def _copies(headers: Headers, suffix: bytes) -> Headers:
    cookies = [value.strip().partition(b"=") for name, value in headers if name.lower() == b"set-cookie"]
    return [(b"Set-Cookie", name + suffix + b"=" + rest) for name, _, rest in cookies if name in _COPIED]
