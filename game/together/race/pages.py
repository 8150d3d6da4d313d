"""What a race's page shows."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from game import models
from game.live.topics import run_topic
from game.rules.board import empty_board
from game.store.editions import edition_at
from game.store.players import PlayerRef
from game.together.feeds.updates import Feed, Update
from game.together.names import name_of
from game.together.race import service
from game.together.race.place import place_words
from game.together.race.room import Entrant, Room, read_room
from game.together.race.small_board import small_board

_PARTS = ("phase", "place", "racers", "actions")


class _RaceFeed(Feed):
    name = "race"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        race = service.find_race(subject)
        if race is None:
            return Update({}, is_last=True)
        room = read_room(race)
        phase, own = room.phase, room.entrant_for(viewer)
        cards = _cards(room, own)
        context: dict[str, Any] = {
            "phase": phase,
            "race": race,
            "own": own,
            # Until the end, boards keep their places so that the eye can follow one.
            "cards": cards if phase == "finished" else sorted(cards, key=lambda card: card["order"]),
            "winners": [card for card in cards if card["place"] == 1],
            "can_start": room.can_start,
            "is_full": room.is_full,
        }
        changes_at = room.changes_at
        if own and own.run_id and phase == "finished":
            context["late_points"] = models.Run.objects.get(pk=own.run_id).score - own.round_score
        data: dict[str, Any] = {"phase": phase, "until": changes_at, "plays": room.plays_now(viewer)}
        if own and (phase == "finished" or own.over):
            context["place"] = data["place"] = place_words(room.playing, own, is_final=phase == "finished")
        runs = race.racers.filter(run__isnull=False).values_list("player__key", "run__uuid")
        moves = {run_topic(*run) for run in runs}
        followed = {service.race_topic(each) for each in (race, race.rematch) if each}
        return Update(
            {name: render_to_string(f"race/{name}.html", context) for name in _PARTS},
            data,
            followed | moves,
            changes_at,
        )


race_feed = _RaceFeed()


def race_page(race: models.Race, player: PlayerRef | None) -> dict[str, Any]:
    title = _("%(game)s race") % {"game": edition_at(race.edition_id).rules.title}
    return race_feed.first_update(race.token, player) | {"title": title, "name": name_of(player)}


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
