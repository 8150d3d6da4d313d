"""Chooses a page's language by its cookie or Accept-Language, and tells websockets and templates."""

import io
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language, get_language_from_request

from blockfit_site.middleware.proxy import Application


class ChooseLanguage(LocaleMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        patch_vary_headers(response, ["Cookie"])
        return super().process_response(request, response)


def with_language(application: Application) -> Application:
    """Sets `scope["language"]`, for `translation.override`."""

    async def chosen(scope: dict[str, Any], receive: Any, send: Any) -> None:
        handshake = ASGIRequest({"method": "GET", "path": "/", "headers": scope["headers"]}, io.BytesIO())
        await application({**scope, "language": get_language_from_request(handshake)}, receive, send)

    return chosen


def catalogue_script(request: HttpRequest) -> dict[str, str]:
    """A context processor. English has no script, and unbundled modules load no parts."""
    if not (names := settings.CATALOGUE_SCRIPTS.get(get_language())):
        return {}
    whole, game = names[:2]
    if settings.DEBUG:
        return {"catalogue_script": whole, "game_catalogue_script": whole}
    puzzle = next((name for name in names if name.endswith(".puzzles.screen.json")), "")
    return {"catalogue_script": whole, "game_catalogue_script": game, "puzzle_messages": puzzle}
