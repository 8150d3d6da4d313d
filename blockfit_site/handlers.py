"""The two ways in which a request reaches Django: with a thread and all middleware, or on the event loop."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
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
from game.limits.lanes import TRANSFER_PATHS
from game.views import api

LoopView = Callable[[HttpRequest], Awaitable[HttpResponse]]


class PageHandler(ASGIHandler):
    """Answers in one call on a thread that is kept.

    Django's own starts a thread for each request, and returns to the event loop between its steps.
    """

    request_class = SiteRequest

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # A page's thread keeps its connection, and so two open files. Transfers must not add to those.
        self._page = self._on_threads(sizes.PAGES_AT_ONCE[0], "pages")
        self._transfer = self._on_threads(sizes.TRANSFER_REQUESTS_AT_ONCE[0], "transfers")

    def _on_threads(self, count: int, name: str) -> Callable[[HttpRequest], Awaitable[Any]]:
        threads = ThreadPoolExecutor(count, name)
        return sync_to_async(self.get_response, thread_sensitive=False, executor=threads)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        """A thread cannot be cancelled, so a view always runs to its end. Long ones watch `hung_up`."""
        with suppress(RequestAborted), await self.read_body(receive) as body:
            set_script_prefix(get_script_prefix(scope))
            # Our own worker hands over the file that the body arrived in, which saves copying it.
            request, refusal = self.create_request(scope, scope.get("body_file", body))
            respond = self._transfer if request and request.path_info in TRANSFER_PATHS else self._page
            response: Any = await respond(request) if request else refusal
            with closing(response):
                await self.send_response(response, send)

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
