"""Chooses a page's language by its cookie or Accept-Language, and tells websockets."""

import io
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language_from_request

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
