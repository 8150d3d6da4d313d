"""The addresses that open a match."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.matches import pages
from game.pages.offline import game_shell
from game.play.opening import find_run
from game.views.cookie import player_of, token_hash_of, unless_revoked
from game.views.errors import error_page
from game.views.play import render_game


@require_safe
@unless_revoked
def against_computer(request: HttpRequest) -> HttpResponse:
    """Opponents play in the browser, so that is where the match is made."""
    return render(request, "game.html", game_shell())


@require_safe
@unless_revoked
def against_own_game(request: HttpRequest, run: UUID) -> HttpResponse:
    row = find_run(player_of(request), run)
    if row is None:  # The browser may hold it.
        return render(request, "game.html", game_shell(is_unknown=True), status=404)
    if not pages.can_be_rival(row):
        advice = _("You can play against any of your games that has a move in it, but not against a puzzle.")
        return error_page(request, 400, _("No such game"), advice)
    return render_game(request, pages.against_own_game(token_hash_of(request), row))
