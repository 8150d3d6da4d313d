"""Polling a feed, for where websockets are blocked."""

from collections.abc import Mapping

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.limits import allowances
from game.players.identity import token_in
from game.together.feeds.updates import Feed
from game.views.cookie import caller_of, player_of


@require_safe
def poll(request: HttpRequest, kind: str, subject: str, feeds: Mapping[str, Feed]) -> HttpResponse:
    if kind not in feeds:
        raise Http404
    caller = caller_of(request)
    if not allowances.live_updates.take(caller.address):
        return HttpResponse(allowances.live_updates.message, status=429, content_type="text/plain")
    viewer = player_of(request)
    if token_in(request.COOKIES):  # With no cookie, every poll would count as one more page.
        feeds[kind].note_present(subject, viewer, caller.token_hash[:24])
    return JsonResponse(feeds[kind].render(subject, viewer).message())
