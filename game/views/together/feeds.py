"""The live pages by name, for the websocket and for polling where that is blocked."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.limits import allowances
from game.players.identity import token_in
from game.views.cookie import player_of, visitor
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
    caller = visitor(request)
    if not allowances.live_updates.take(caller.address):
        return HttpResponse(allowances.live_updates.message, status=429, content_type="text/plain")
    # With no cookie, every poll would count as one more watcher.
    key = caller.token_hash[:24] if token_in(request.COOKIES) else ""
    return JsonResponse(FEEDS[kind](subject, Viewer(player_of(request), key)).message())
