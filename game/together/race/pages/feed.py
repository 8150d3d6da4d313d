"""The three live feeds of a room: its page, its screen, and the rivals on the game page."""

from typing import Any

import msgspec

from game.live.topics import run_topic
from game.players.membership import group_topic
from game.store.players import PlayerRef
from game.together.feeds.readings import Reading, SharedFeed, Snapshot, Source
from game.together.feeds.updates import Update
from game.together.race.options import QUICK_SEATS
from game.together.race.pages import room_page, screen
from game.together.race.pages.computers import games_wanted
from game.together.race.pages.once_per_room import once_per_room
from game.together.race.pages.place import own_place
from game.together.race.pages.rivals import rivals_part
from game.together.race.store import locks, lookup
from game.together.race.store.progress import up_to_date
from game.together.race.store.puzzles import puzzle_of
from game.together.race.store.room import Room, stored_room

# In a larger room somebody is always moving.
_PHONE_PACE_SECONDS = 1.0
# A poll costs many times what a push does, so a whole room's are spread out.
_POLL_MS_PER_PLAYER = 30


class _Rooms(Source[Room]):
    def catch_up(self, subject: str) -> None:
        if race := lookup.find_race(subject):
            up_to_date(race)

    def look_up(self, subject: str) -> Snapshot[Room] | None:
        race = lookup.find_race(subject)
        if race is None:
            return None
        room = stored_room(race)
        topics = {locks.race_topic(each) for each in (race, race.rematch) if each}
        topics |= {group_topic(race.group_id)} if race.group_id else set()
        topics |= {
            run_topic(each.player_key, each.run_uuid)
            for each in room.entrants
            if each.player_key and each.run_uuid
        }
        stage = (
            room.phase,
            race.round,
            race.ends,
            race.resumes,
            race.host_id,
            race.rematch_id,
            room.removed_players,
        )
        return Snapshot(room, frozenset(topics), stage, room.changes_at, len(room.entrants))


class _RoomFeed(SharedFeed[Room]):
    source = _Rooms()

    def update_from(self, reading: Reading[Room], viewer: PlayerRef | None) -> Update:
        if reading.snapshot and reading.snapshot.state.is_closed_to(viewer):
            return Update({}, is_last=True)
        return super().update_from(reading, viewer)


class _PhoneFeed(_RoomFeed):
    def pace(self, state: Room) -> float:
        return _PHONE_PACE_SECONDS if len(state.entrants) > QUICK_SEATS else 0


class _RaceFeed(_PhoneFeed):
    name = "race"

    def draw(self, state: Room, viewer: PlayerRef | None) -> Update:
        parts = room_page.room_parts(state, viewer) if viewer else _strangers_parts(state)
        title = {"title": state.race.title} if state.race.title else {}
        return Update(parts, _own_data(state, viewer) | title)


class _RivalsFeed(_PhoneFeed):
    name = "rivals"

    def draw(self, state: Room, viewer: PlayerRef | None) -> Update:
        data, own = _own_data(state, viewer), state.entrant_for(viewer)
        if own and own.run_uuid and data["plays"] and not own.moved and own.tries == 1:
            data["game"] = {"run": own.run_uuid, "seed": state.race.seed}
            if puzzle := puzzle_of(state.row):
                data["game"] |= {"seed": 0, "setup": msgspec.to_builtins(puzzle.setup)}
        if own and state.tries_left(own):
            data["hasTry"] = True
        if own and own.run_id and state.awaited_computers:
            data["computers"] = games_wanted(state, own)
        if own and own.tries > 1:
            data["laterRun"] = own.run_uuid
        if state.race.paused_for:
            data["wasPaused"] = True
        if state.is_paused and state.is_host(viewer):
            data["isHost"] = True
        return Update({"rivals": rivals_part(state, viewer)}, data)


class _ScreenFeed(_RoomFeed):
    name = "room-screen"

    def draw(self, state: Room, viewer: PlayerRef | None) -> Update:
        return screen_update(state, "race-screen")


def screen_update(room: Room, route: str) -> Update:
    return Update(screen.screen_parts(room, route), _room_data(room))


race_feed, rivals_feed, screen_feed = _RaceFeed(), _RivalsFeed(), _ScreenFeed()


@once_per_room
def _strangers_parts(room: Room) -> dict[str, str]:
    return room_page.room_parts(room, None)


def _room_data(room: Room) -> dict[str, Any]:
    pause = {"resumes": room.race.resumes} if room.is_paused else {}
    return pause | {
        "phase": room.phase,
        "until": room.phase_ends,
        "round": room.race.round,
        "rounds": room.race.rounds,
    }


def _own_data(room: Room, viewer: PlayerRef | None) -> dict[str, Any]:
    data = _room_data(room) | {"plays": room.plays_now(viewer)}
    if len(room.entrants) > QUICK_SEATS and room.phase != "countdown":
        data["pollAfter"] = _POLL_MS_PER_PLAYER * len(room.entrants)
    if room.plays_next(viewer):
        data["playsNext"] = True
    if room.was_removed(viewer):
        data["removed"] = True
    if place := own_place(room, viewer):
        data["place"] = place
    return data
