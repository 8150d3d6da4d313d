"""The live pages by name, for the websocket and for polling where that is blocked."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.views.cookie import seat_of, token_hash_of
from game.views.together import daily, race, share, watch
from game.views.together.frames import Feed, Viewer

FEEDS: dict[str, Feed] = {
    "daily": daily.board_frame,
    "race": race.race_frame,
    "watch": watch.watch_frame,
    "watchers": share.watchers_frame,
}


@require_safe
def poll(request: HttpRequest, kind: str, subject: str) -> HttpResponse:
    if kind not in FEEDS:
        raise Http404
    return JsonResponse(FEEDS[kind](subject, Viewer(seat_of(request), token_hash_of(request)[:24])).message())
