"""Documents that open over the game through htmx, and are whole pages at the same addresses."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from game.pages import guide, history
from game.pages.panels import PANELS, edition_in_view
from game.rules.edition import Edition
from game.store.players import PlayerRef
from game.views.cookie import player_of
from game.views.errors import found


def render_panel(
    request: HttpRequest, template: str, context: dict[str, Any], *, status: int = 200
) -> HttpResponse:
    layout = "panel.html" if getattr(request, "htmx", False) else "page.html"
    shared = {"layout": layout, "panels": PANELS, "slug": request.GET.get("edition", "")}
    response = render(request, template, shared | context, status=status)
    patch_vary_headers(response, ["HX-Request"])
    return response


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return _render_tab(request, "games", guide.games(player_of(request)))


@require_safe
def runs(request: HttpRequest) -> HttpResponse:
    page, of_puzzles = request.GET.get("page"), request.GET.get("show") == "puzzles"
    return _render_tab(request, "runs", history.runs(player_of(request), page, of_puzzles=of_puzzles))


@require_safe
def statistics(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    return _render_tab(request, "statistics", history.statistics(player, _edition(request, player)))


@require_safe
def stars(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    return _render_tab(request, "stars", guide.stars(player, _edition(request, player)))


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return _render_tab(request, "help", guide.how_to_play(_edition(request, player_of(request))))


@require_safe
def settings(request: HttpRequest) -> HttpResponse:
    return _render_tab(request, "settings", {})


def _render_tab(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    title = next(panel.title for panel in PANELS if panel.name == name)
    return render_panel(request, f"panels/{name}.html", {"panel": name, "title": title} | context)


def _edition(request: HttpRequest, player: PlayerRef | None) -> Edition:
    return found(edition_in_view(player, request.GET.get("edition", "")))
