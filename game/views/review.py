"""The review page. All its work is done in the browser."""

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.play.opening import runs_of, stored_session
from game.views.cookie import player_of, unless_revoked


@require_safe
@unless_revoked
def review(request: HttpRequest, run: object) -> HttpResponse:
    """A run that the server lacks may still be in the browser, so the page is served either way."""
    player = player_of(request)
    row = runs_of(player).filter(uuid=str(run)).first()
    session = msgspec.to_builtins(stored_session(player, row)) if player and row else None
    return render(request, "review.html", {"session": session, "modules": settings.REVIEW_MODULES})
