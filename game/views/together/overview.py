"""The panel that leads to the daily deals and races, and holds the player's name."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from game import models
from game.errors import Declined
from game.store.editions import offered_editions
from game.together import daily
from game.together.names import set_name
from game.views.cookie import player_of, visitor
from game.views.panels import render_panel


def name_of(request: HttpRequest) -> str:
    player = player_of(request)
    return models.Player.objects.get(pk=player.id).name if player else ""


def take_name(request: HttpRequest) -> None:
    """Any form that shares something may carry a name."""
    if "name" in request.POST:
        set_name(request.POST["name"], *visitor(request))


@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"title": "Play together", "today": daily.today()}
    try:
        take_name(request)
        context["news"] = "Saved." if request.method == "POST" else ""
    except Declined as declined:
        context["problem"] = str(declined)
    player = player_of(request)
    attempts = models.Attempt.objects.filter(player_id=player.id if player else 0, daily__day=daily.today())
    todays = {attempt.daily.slug: attempt for attempt in attempts.select_related("daily", "run")}
    context |= {
        "dailies": [(edition.rules, todays.get(edition.id)) for edition in offered_editions()],
        "in_a_row": daily.days_in_a_row(player, daily.today()),
        "name": name_of(request),
    }
    return render_panel(request, "together", context, status=400 if "problem" in context else 200)
