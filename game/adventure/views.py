"""The map, and the game page on a stage."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.adventure import map_page, pages
from game.adventure.stages.worlds import adventure
from game.views.cookie import player_of, token_hash_of, unless_revoked


@require_safe
@unless_revoked
def trail_map(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    return render(request, "adventure/map.html", map_page.trail_map(player.id if player else None))


@require_safe
@unless_revoked
def stage(request: HttpRequest, stage_id: str) -> HttpResponse:
    found = adventure().by_id.get(stage_id)
    if context := found and pages.stage_game(token_hash_of(request), found):
        return render(request, "game.html", context)
    words = {"title": _("No such stage"), "advice": _("There is no stage at this address.")}
    return render(request, "adventure/missing.html", words, status=404)


@require_safe
def offline_map(request: HttpRequest) -> HttpResponse:
    return render(request, "adventure/map.html", map_page.trail_map(None) | {"progress": None})


@require_safe
def offline_game(request: HttpRequest) -> HttpResponse:
    return render(request, "game.html", pages.offline_game())
