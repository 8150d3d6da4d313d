"""The two ways in which a request reaches Django: with a thread and all middleware, or on the event loop."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponse
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware
from django.urls import set_script_prefix
from django.utils import translation

from blockfit_site.middleware.compression import CompressWholeResponses
from blockfit_site.middleware.headers import add_security_headers
from blockfit_site.middleware.language import language_of
from blockfit_site.middleware.request import SiteRequest
from game.limits import sizes
from game.views import api

LoopView = Callable[[HttpRequest], Awaitable[HttpResponse]]


class PageHandler(ASGIHandler):
    request_class = SiteRequest

    def create_request(self, scope: Any, body_file: Any) -> Any:
        """Our own worker hands over the file that the body arrived in, which saves copying it."""
        return super().create_request(scope, scope.get("body_file", body_file))

    async def listen_for_disconnect(self, receive: Any) -> None:
        """A thread cannot be cancelled, so a view always runs to its end. Long ones watch `hung_up`."""
        await asyncio.Future()

    async def send_response(self, response: Any, send: Any) -> None:
        with suppress(ConnectionError):
            await super().send_response(response, send)


answer_page = PageHandler()
send_response = answer_page.send_response


async def answer_play(scope: dict[str, Any], receive: Any, send: Any, view: LoopView = api.play) -> None:
    """With Django's middleware, a thread would sit out every wait for the writer."""
    with suppress(RequestAborted), await answer_page.read_body(receive) as body:
        await answer_on_the_loop(scope, send, view, scope.get("body_file", body))


async def answer_on_the_loop(
    scope: dict[str, Any],
    send: Any,
    view: LoopView,
    body: IO[bytes] | None = None,
) -> None:
    """For a view that makes no query. Its response gets the usual headers."""
    set_script_prefix(f"{settings.PATH_PREFIX}/")
    request = SiteRequest(scope, body or io.BytesIO())
    with translation.override(language_of(request)):
        response = await view(request)
    finish: Any = add_security_headers(lambda _: response)
    for middleware in (XFrameOptionsMiddleware, SecurityMiddleware, CompressWholeResponses):
        finish = middleware(finish)
    is_long = len(response.content) > sizes.SMALL_BODY_BYTES
    response["Content-Length"] = len(response.content)
    await send_response(await asyncio.to_thread(finish, request) if is_long else finish(request), send)
