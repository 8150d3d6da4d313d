"""What a race's page shows."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from game import models
from game.rules.board import empty_board
from game.store.editions import edition_at
from game.store.players import PlayerRef
from game.together.names import name_of
from game.together.race import service
from game.together.race.place import own_place
from game.together.race.room import Entrant, Room, read_room
from game.together.race.small_board import small_board

_PARTS = ("phase", "place", "racers", "actions")


def room_parts(room: Room, viewer: PlayerRef | None) -> dict[str, str]:
    """Called for each viewer at each update, so it makes no queries while a round is on."""
    phase, own = room.phase, room.entrant_for(viewer)
    cards = _cards(room, own)
    context: dict[str, Any] = {
        "phase": phase,
        "race": room.race,
        "own": own,
        # Until the end, boards keep their places so that the eye can follow one.
        "cards": cards if phase == "finished" else sorted(cards, key=lambda card: card["order"]),
        "winners": [card for card in cards if card["place"] == 1],
        "can_start": room.can_start,
        "is_full": room.is_full,
        "place": own_place(room, viewer),
    }
    if own and own.run_id and phase == "finished":
        context["late_points"] = models.Run.objects.get(pk=own.run_id).score - own.round_score
    return {name: render_to_string(f"race/{name}.html", context) for name in _PARTS}


def race_page(race: models.Race, player: PlayerRef | None) -> dict[str, Any]:
    """Beside what the feed gives it."""
    title = _("%(game)s race") % {"game": edition_at(race.edition_id).rules.title}
    return {"title": title, "name": name_of(player)}


def your_races(player: PlayerRef | None) -> list[dict[str, Any]]:
    listed = []
    for room in map(read_room, service.races_of(player)):
        own = room.entrant_for(player)
        listed.append(
            {
                "race": room.race,
                "game": edition_at(room.race.edition_id).rules.title,
                "phase": room.phase,
                "place": next((place for place, entrant in room.table if entrant == own), 0),
                "racers": len(room.table),
            }
        )
    return listed


def _cards(room: Room, own: Entrant | None) -> list[dict[str, Any]]:
    edition = edition_at(room.race.edition_id)
    return [
        {
            "name": entrant.label,
            "place": place,
            "score": entrant.score,
            "over": entrant.over,
            "is_own": entrant == own,
            "board": small_board(entrant.board or empty_board(edition), edition.size),
            "order": entrant.id,
        }
        for place, entrant in room.table
    ]
