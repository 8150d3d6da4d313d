"""The panel that leads to the daily deals and races, and holds the player's name."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.errors import Declined
from game.together.daily.pages import todays_games
from game.together.forms import NameForm
from game.together.names import name_of, set_name
from game.together.race.pages.room_page import your_races
from game.views.cookie import caller_of, player_of
from game.views.forms import cleaned
from game.views.panels import render_panel


@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest) -> HttpResponse:
    try:
        set_name(cleaned(NameForm(request.POST))["name"], caller_of(request))
        outcome = {"news": _("Saved.")} if request.method == "POST" else {}
    except Declined as declined:
        outcome = {"problem": str(declined)}
    player = player_of(request)
    context = todays_games(player) | outcome | {"title": _("Friends"), "name": name_of(player)}
    context["races"] = your_races(player)
    return render_panel(request, "together/panel.html", context, status=400 if "problem" in outcome else 200)
