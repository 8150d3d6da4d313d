"""Tells a websocket and a template the language that Django's LocaleMiddleware chooses for a page."""

import io
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils.translation import get_language, get_language_from_request

from blockfit_site.middleware.proxy import Application


def with_language(application: Application) -> Application:
    """Sets `scope["language"]`, for `translation.override`."""

    async def chosen(scope: dict[str, Any], receive: Any, send: Any) -> None:
        handshake = ASGIRequest({"method": "GET", "path": "/", "headers": scope["headers"]}, io.BytesIO())
        await application({**scope, "language": get_language_from_request(handshake)}, receive, send)

    return chosen


def catalogue_script(request: HttpRequest) -> dict[str, str | None]:
    """A context processor. English has no script."""
    return {"catalogue_script": settings.CATALOGUE_SCRIPTS.get(get_language())}
