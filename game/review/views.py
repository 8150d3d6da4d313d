from uuid import UUID

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.play.opening import find_run, stored_session
from game.views.cookie import player_of, unless_revoked


@require_safe
@unless_revoked
def review(request: HttpRequest, run: UUID) -> HttpResponse:
    """A run that the server lacks may still be in the browser, so the page is served either way."""
    player = player_of(request)
    row = find_run(player, run)
    session = msgspec.to_builtins(stored_session(player, row)) if player and row else None
    return render(request, "review/review.html", {"session": session})
