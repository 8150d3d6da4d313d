"""Makes each request that needs a thread, or much memory, wait for a place in its lane."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from blockfit_site.handlers import answer_on_the_loop
from blockfit_site.middleware.proxy import Application
from game.caller import address_key
from game.limits import sizes
from game.limits.lanes import RETRY_AFTER, TRANSFER_PATHS, Lane, NoRoom
from game.views.errors import error_page

_PLAY_PATH = "/api/play/"


def in_turn(application: Application, *, play: Application) -> Application:
    pages, files = Lane(*sizes.PAGES_AT_ONCE), Lane(*sizes.FILES_AT_ONCE)
    transfers, large_plays = Lane(*sizes.TRANSFER_REQUESTS_AT_ONCE), Lane(*sizes.LARGE_PLAY_REQUESTS_AT_ONCE)

    def lane_of(path: str) -> Lane:
        if path == _PLAY_PATH:
            return large_plays
        if path in TRANSFER_PATHS:
            return transfers
        return files if path.startswith(settings.STATIC_URL.removeprefix(settings.PATH_PREFIX)) else pages

    async def queued(scope: dict[str, Any], receive: Any, send: Any) -> None:
        is_play = scope["path"] == _PLAY_PATH
        if is_play and _is_small(scope):  # It takes no thread, and is paced by the rules of play.
            await play(scope, receive, send)
            return
        try:
            async with lane_of(scope["path"]).place(address_key(scope["client"][0])):
                if is_play:  # A closing tab's last moves are still saved.
                    await play(scope, receive, send)
                elif not ("hung_up" in scope and scope["hung_up"].is_set()):
                    await application(scope, receive, send)
        except NoRoom as no_room:
            status = 429 if no_room.is_own_doing else 503
            await answer_on_the_loop(scope, send, lambda request: _refusal(request, status, is_play=is_play))

    return queued


def _is_small(scope: dict[str, Any]) -> bool:
    length: bytes = dict(scope["headers"]).get(b"content-length", b"")
    return length.isdigit() and len(length) < 10 and int(length) <= sizes.SMALL_BODY_BYTES


async def _refusal(request: HttpRequest, status: int, *, is_play: bool) -> HttpResponse:
    if status == 429:
        advice = _("Too many requests from your network are waiting. Try again in a moment.")
    else:
        advice = _("The server is busy. Your moves are kept; try again in a moment.")
    response: HttpResponse = JsonResponse({"error": advice}, status=status)
    if not is_play:
        response = error_page(request, status, _("Not just now"), advice)
    response["Retry-After"] = RETRY_AFTER
    return response
