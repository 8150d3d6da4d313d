"""Documents that open over the game through htmx, and are whole pages at the same addresses."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from game.pages import guide, history
from game.pages.panels import edition_in_view
from game.rules.edition import Edition
from game.store.players import PlayerRef
from game.views.cookie import player_of
from game.views.errors import found


def render_panel(
    request: HttpRequest, template: str, context: dict[str, Any], *, status: int = 200
) -> HttpResponse:
    layout = "panel.html" if getattr(request, "htmx", False) else "page.html"
    shared = {"layout": layout, "slug": request.GET.get("edition", "")}
    response = render(request, template, shared | context, status=status)
    patch_vary_headers(response, ["HX-Request"])
    return response


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    title = pgettext("among the editions", "Choose a game")
    return _render(request, "games", title, guide.games(player_of(request), request.GET.get("edition", "")))


@require_safe
def runs(request: HttpRequest) -> HttpResponse:
    page, of_puzzles = request.GET.get("page"), request.GET.get("show") == "puzzles"
    context = history.runs(player_of(request), page, of_puzzles=of_puzzles)
    return _render(request, "runs", _("History"), context)


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    context = guide.how_to_play(_edition(request, player_of(request)))
    return _render(request, "help", _("How to play"), context)


@require_safe
def settings(request: HttpRequest) -> HttpResponse:
    return _render(request, "settings", _("Settings"), {})


def _render(request: HttpRequest, name: str, title: str, context: dict[str, Any]) -> HttpResponse:
    return render_panel(request, f"panels/{name}.html", {"panel": name, "title": title} | context)


def _edition(request: HttpRequest, player: PlayerRef | None) -> Edition:
    return found(edition_in_view(player, request.GET.get("edition", "")))
