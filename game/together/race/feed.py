"""The live feed of a race."""

from typing import Any

from game.live.topics import run_topic
from game.store.players import PlayerRef
from game.together.feeds.updates import Feed, Update
from game.together.race import pages, service
from game.together.race.place import own_place
from game.together.race.room import read_room


class _RaceFeed(Feed):
    name = "race"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        race = service.find_race(subject)
        if race is None:
            return Update({}, is_last=True)
        room = read_room(race)
        data: dict[str, Any] = {
            "phase": room.phase,
            "until": room.changes_at,
            "plays": room.plays_now(viewer),
        }
        if place := own_place(room, viewer):
            data["place"] = place
        runs = race.racers.filter(run__isnull=False).values_list("player__key", "run__uuid")
        moves = {run_topic(*run) for run in runs}
        followed = {service.race_topic(each) for each in (race, race.rematch) if each}
        return Update(pages.room_parts(room, viewer), data, followed | moves, room.changes_at)


race_feed = _RaceFeed()
