"""Every race that a player has joined or hosts, however old."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.together.race.pages.room_page import listed_race
from game.together.race.store.lookup import RACES_LISTED, all_races_of
from game.together.race.store.room import read_room
from game.views.cookie import player_of


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    listed = Paginator(all_races_of(player), RACES_LISTED).get_page(request.GET.get("page"))
    races = [listed_race(read_room(race), player) for race in listed]
    return render(request, "race/history.html", {"title": _("Your races"), "page": listed, "races": races})
