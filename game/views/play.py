"""The game page."""

import re
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.pages.game import GamePage, on_current_run, on_edition, on_ordinary_run, on_run
from game.pages.offline import game_shell
from game.play.opening import find_run
from game.rules.deal import LARGEST_SEED
from game.rules.run import MODES
from game.views.cookie import player_of, token_hash_of, unless_revoked
from game.views.errors import error_page, found


def render_game(
    request: HttpRequest,
    page: GamePage | None,
    extras: dict[str, Any] | None = None,
    preview: dict[str, str] | None = None,
) -> HttpResponse:
    return render(request, "game.html", found(page).context(extras) | {"preview": preview})


@require_safe
@unless_revoked
def current_run(request: HttpRequest) -> HttpResponse:
    return render_game(request, on_current_run(token_hash_of(request)))


@require_safe
@unless_revoked
def ordinary_run(request: HttpRequest) -> HttpResponse:
    return render_game(request, on_ordinary_run(token_hash_of(request)))


@require_safe
@unless_revoked
def edition_run(request: HttpRequest, edition: str) -> HttpResponse:
    named, seed = request.GET.get("mode"), request.GET.get("seed")
    mode = next((known for known in MODES if known == named), None)
    if named and not mode:
        advice = _("The modes are %(modes)s.") % {"modes": ", ".join(MODES)}
        return error_page(request, 400, _("No such mode"), advice)
    if seed is not None and not (re.fullmatch(r"[0-9]{1,10}", seed) and int(seed) <= LARGEST_SEED):
        advice = _("The number in this address must be a whole number from 0 to %(largest)s.") % {
            "largest": LARGEST_SEED
        }
        return error_page(request, 400, _("No such game"), advice)
    return render_game(
        request, on_edition(token_hash_of(request), edition, mode, int(seed) if seed else None)
    )


@require_safe
@unless_revoked
def chosen_run(request: HttpRequest, run: UUID) -> HttpResponse:
    player = player_of(request)
    row = find_run(player, run)
    if player and row:
        return render_game(request, on_run(player, row))
    # The browser may hold it, as after a cleared cookie.
    return render(request, "game.html", game_shell(is_unknown=True), status=404)
