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
from game.together.race.small_board import small_board
from game.together.ranking import ranked

_PARTS = ("phase", "place", "racers", "actions")


class _RaceFeed(Feed):
    name = "race"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        race = service.find_race(subject)
        if race is None:
            return Update({}, is_last=True)
        racers = service.racers_of(race)
        phase, own = service.phase_of(race, racers), service.own_racer(racers, viewer)
        cards = _cards(race, racers, own)
        context: dict[str, Any] = {
            "phase": phase,
            "race": race,
            "own": own,
            # Until the end, boards keep their places so that the eye can follow one.
            "cards": cards if phase == "finished" else sorted(cards, key=lambda card: card["order"]),
            "winners": [card for card in cards if card["place"] == 1],
            "can_start": len(racers) >= service.FEWEST_RACERS,
            "is_full": len(racers) >= service.MOST_RACERS,
        }
        changes_at = {"countdown": race.starts, "racing": race.ends}.get(phase, 0)
        plays = phase == "racing" and own is not None and not own.over
        if own and own.run and phase == "finished":
            context["late_points"] = own.run.score - own.score
        data: dict[str, Any] = {"phase": phase, "until": changes_at, "plays": plays}
        if own and (phase == "finished" or own.over):
            context["place"] = data["place"] = place_words(racers, own, is_final=phase == "finished")
        moves = {
            run_topic(racer.player.key, racer.run.uuid) for racer in racers if racer.player and racer.run
        }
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
    for race in service.races_of(player):
        racers = list(race.racers.all())
        own = service.own_racer(racers, player)
        listed.append(
            {
                "race": race,
                "game": edition_at(race.edition_id).rules.title,
                "phase": service.phase_of(race, racers),
                "place": next((place for place, racer in ranked(racers) if racer == own), 0),
                "racers": len(racers),
            }
        )
    return listed


def _name_of(racer: models.Racer, number: int) -> str:
    if racer.player is None:
        return _("A player who left")
    return racer.player.name or _("Player %(number)s") % {"number": number}


def _cards(race: models.Race, racers: list[models.Racer], own: models.Racer | None) -> list[dict[str, Any]]:
    edition = edition_at(race.edition_id)
    return [
        {
            "name": _name_of(racer, racers.index(racer) + 1),
            "place": place,
            "score": racer.score,
            "over": racer.over,
            "is_own": racer == own,
            "board": small_board(racer.board or empty_board(edition), edition.size),
            "order": racer.pk,
        }
        for place, racer in ranked(racers)
    ]
