"""The checks that both transports make of who is calling."""

import logging
from collections.abc import Mapping
from urllib.parse import urlsplit

from django.conf import settings
from django.http.cookie import parse_cookie

from game import problems
from game.caller import Caller, address_key
from game.players.identity import device_label, hash_token, token_in
from game.views.zone import zone_in

logger = logging.getLogger(__name__)

_DEFAULT_PORTS = {"http": 80, "https": 443}


def caller_from(headers: Mapping[str, str], address: str, language: str) -> Caller:
    cookies, label = parse_cookie(headers.get("cookie", "")), device_label(headers.get("user-agent", ""))
    return Caller(hash_token(token_in(cookies)), label, address_key(address), language, zone_in(cookies))


def is_allowed_origin(headers: Mapping[str, str]) -> bool:
    """Browsers always send an Origin here, so a request without one is a program, and is welcome."""
    origin, host = headers.get("origin"), headers.get("host", "")
    if origin is None or (origin and origin == settings.PUBLIC_ORIGIN) or _names_host(origin, host):
        return True
    problems.note(problems.Problem.ORIGIN)
    logger.warning(
        "Refused the Origin %r, which is neither the Host %r nor the public address %r. "
        "Behind a proxy, set BLOCKFIT_PUBLIC_URL to the address that players use.",
        origin[:200],
        host[:200],
        settings.PUBLIC_ORIGIN,
    )
    return False


def _names_host(origin: str, host: str) -> bool:
    try:
        claimed, own = urlsplit(origin), urlsplit(f"//{host}")
        default = _DEFAULT_PORTS[claimed.scheme]
        return (claimed.hostname, claimed.port or default) == (own.hostname or "", own.port or default)
    except (ValueError, KeyError):
        return False
