"""Chooses a page's language by its cookie or Accept-Language, and tells websockets."""

import io
from functools import lru_cache
from typing import Any

from babel.core import get_global
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

from blockfit_site.middleware.proxy import Application


class ChooseLanguage(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        translation.activate(language_of(request))
        request.LANGUAGE_CODE = translation.get_language()

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        patch_vary_headers(response, ["Cookie"])
        return super().process_response(request, response)


def with_language(application: Application) -> Application:
    """Sets `scope["language"]`, for `translation.override`."""

    async def chosen(scope: dict[str, Any], receive: Any, send: Any) -> None:
        handshake = ASGIRequest({"method": "GET", "path": "/", "headers": scope["headers"]}, io.BytesIO())
        await application({**scope, "language": language_of(handshake)}, receive, send)

    return chosen


def language_of(request: HttpRequest) -> str:
    """Django's own choice would give a reader of one script the catalogue in another."""
    offered = [code for code, _ in settings.LANGUAGES]
    if (chosen := request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")) in offered:
        return chosen
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    scripts: dict[str, str] = {}
    for tag in (tag for tag, quality in accepted if quality):
        if tag in offered:
            return tag
        language, script = _written_form(tag)
        # Browsers add a bare `zh` after `zh-TW` by themselves. It asks for no other script.
        first_script = scripts.setdefault(language, script)
        wanted = (language, first_script if tag == language else script)
        if matches := [code for code in offered if _written_form(code) == wanted]:
            return min(matches, key=len)
    return settings.LANGUAGE_CODE


@lru_cache(maxsize=256)
def _written_form(tag: str) -> tuple[str, str]:
    """The language and its script, as ("zh", "hant") for zh-HK."""
    language, *parts = tag.partition("-u-")[0].partition("-x-")[0].split("-")
    if named := [part for part in parts if len(part) == 4 and part.isalpha()]:
        return language, named[0]
    if language == "zh" and "cht" in parts:  # Older Windows programs' name for Traditional.
        return language, "hant"
    likely = get_global("likely_subtags")
    keys = [*(f"{language}_{part.upper()}" for part in parts), language]
    whole = next((likely[key] for key in keys if key in likely), "_")
    return language, whole.split("_")[1].lower()
