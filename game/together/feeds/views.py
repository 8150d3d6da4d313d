"""Polling a feed, for where websockets are blocked."""

from collections.abc import Mapping

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.limits import allowances
from game.players.identity import token_in
from game.together.feeds.readings import SharedFeed
from game.together.feeds.updates import Feed
from game.views.cookie import caller_of, player_of


@require_safe
def poll(request: HttpRequest, kind: str, subject: str, feeds: Mapping[str, Feed]) -> HttpResponse:
    if kind not in feeds:
        raise Http404
    feed, caller = feeds[kind], caller_of(request)
    reading = feed.source.kept_for_poll(subject) if isinstance(feed, SharedFeed) else None
    allowance = allowances.shared_updates if reading else allowances.live_updates
    if not allowance.take(caller.address):
        return HttpResponse(allowance.message, status=429, content_type="text/plain")
    viewer = player_of(request)
    if isinstance(feed, SharedFeed):
        return JsonResponse(feed.update_from(reading or feed.source.renew(subject), viewer).message())
    if token_in(request.COOKIES):  # With no cookie, every poll would count as one more page.
        feed.note_present(subject, viewer, caller.token_hash[:24])
    return JsonResponse(feed.render(subject, viewer).message())
