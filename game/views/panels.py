"""Documents that open over the game through htmx, and are whole pages at the same addresses."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from game.play.opening import runs_of
from game.rules.edition import Edition
from game.store.editions import DEFAULT_EDITION, edition_at, find_edition
from game.views.cookie import player_of


class Panel(NamedTuple):
    name: str
    title: str
    short_title: str
    icon: str


PANELS = (
    Panel("games", "All games", "Games", "games"),
    Panel("runs", "Your runs", "Runs", "runs"),
    Panel("statistics", "Statistics", "Stats", "stats"),
    Panel("stars", "Stars", "Stars", "star"),
    Panel("help", "How to play", "Help", "help"),
    Panel("settings", "Settings", "Settings", "settings"),
)


def render_panel(
    request: HttpRequest, name: str, context: dict[str, Any], *, status: int = 200
) -> HttpResponse:
    frame = "panel.html" if getattr(request, "htmx", False) else "page.html"
    title = next((panel.title for panel in PANELS if panel.name == name), "")
    shared = {
        "frame": frame,
        "panels": PANELS,
        "panel": name,
        "title": title,
        "slug": request.GET.get("edition", ""),
    }
    response = render(request, f"panels/{name}.html", shared | context, status=status)
    patch_vary_headers(response, ["HX-Request"])
    return response


def edition_in_view(request: HttpRequest) -> Edition:
    """The one in `?edition=`, else the current run's. The player's runs keep a retired edition known."""
    runs = runs_of(player_of(request))
    slug = request.GET.get("edition", "")
    if not slug.isprintable():
        raise Http404
    slug = slug or runs.values_list("edition__slug", flat=True).first() or DEFAULT_EDITION
    if edition := find_edition(slug):
        return edition
    if revision := runs.filter(edition__slug=slug).values_list("edition_id", flat=True).first():
        return edition_at(revision)
    raise Http404
