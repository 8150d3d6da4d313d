"""The panel that starts a race, lists the player's races and links, and holds their name."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.errors import Declined
from game.pages.panels import edition_in_view
from game.players.bars import why_barred
from game.players.names import name_of, set_name
from game.together.forms import NameForm
from game.together.race.pages.room_page import latest_races, live_form
from game.together.share.links import game_to_challenge, links_of, listed_link
from game.views.cookie import caller_of, player_of
from game.views.forms import cleaned
from game.views.panels import render_panel

_LISTED = 3


@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest) -> HttpResponse:
    try:
        set_name(cleaned(NameForm(request.POST))["name"], caller_of(request))
        outcome = {"news": _("Saved.")} if request.method == "POST" else {}
    except Declined as declined:
        outcome = {"problem": str(declined)}
    player = player_of(request)
    edition = edition_in_view(player, "")
    context = live_form({"edition": edition and edition.id})
    context |= {"problem": why_barred(player.id if player else None)} | outcome
    context |= {
        "title": _("Friends"),
        "name": name_of(player),
        "races": latest_races(player, _LISTED),
        "links": [listed_link(share) for share in links_of(player)[:_LISTED]],
        "to_challenge": game_to_challenge(player),
    }
    return render_panel(request, "together/panel.html", context, status=400 if "problem" in outcome else 200)
