"""The headers that every page carries."""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def add_security_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = (
            f"default-src 'self'; connect-src 'self'{_socket_source(request)}; "
            "base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"
        )
        # Pages hold one player's runs, and Back must not show a stale board.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def _socket_source(request: HttpRequest) -> str:
    """Older Safari does not count a websocket to the page's own host as 'self'."""
    origin = settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.META.get('HTTP_HOST', '')}"
    # A policy has no way to write a name with an underscore, or an IPv6 address.
    is_writable = re.fullmatch(r"https?://[A-Za-z0-9.:-]+", origin)
    return f" {origin.replace('http', 'ws', 1)}" if is_writable else ""
