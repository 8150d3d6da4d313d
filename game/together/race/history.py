"""Every race that a player has joined or hosts, however old."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.store.editions import edition_at
from game.store.players import PlayerRef
from game.together.race.room import Room, read_room
from game.together.race.service import RACES_LISTED, all_races_of
from game.views.cookie import player_of


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    listed = Paginator(all_races_of(player), RACES_LISTED).get_page(request.GET.get("page"))
    races = [_row(read_room(race), player) for race in listed]
    return render(request, "race/history.html", {"title": _("Your races"), "page": listed, "races": races})


def _row(room: Room, player: PlayerRef | None) -> dict[str, Any]:
    own = room.entrant_for(player)
    return {
        "room": room,
        "game": edition_at(room.race.edition_id).rules.title,
        "is_host": room.is_host(player),
        "place": next((place for place, entrant in room.table if entrant is own), 0),
        "racers": len(room.table),
    }
