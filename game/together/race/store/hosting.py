"""Running a room. Each right is checked before the locks too, so that nobody else can make racers wait."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from game import models
from game.errors import Declined
from game.players.bars import why_barred
from game.players.names import checked_name
from game.store.players import PlayerRef
from game.together.race.options import Options
from game.together.race.rules import hosting, pauses, rounds, teams
from game.together.race.rules.refusals import Refused
from game.together.race.store import revoking
from game.together.race.store.changes import holding_room, refusals_in_words, write
from game.together.race.store.friendly_names import friendly_name
from game.together.race.store.room import Room, read_room


@refusals_in_words()
def start(race: models.Race, player: PlayerRef | None, round_number: int = 0) -> None:
    """The seed is drawn now, and no run holds it until the countdown has ended."""
    rounds.require_starter(read_room(race), player)
    with holding_room(race) as room:
        write(room, rounds.start(room, player, round_number, secrets.randbits(32)))


@refusals_in_words()
def end_round(race: models.Race, player: PlayerRef | None, round_number: int = 0) -> None:
    if race.host_id:
        _require_host(race, player)
    else:
        rounds.require_ender(read_room(race), player)
    with holding_room(race) as room:
        write(room, rounds.end_round(room, player, round_number))


def end(race: models.Race, player: PlayerRef | None) -> None:
    with _as_host(race, player) as room:
        write(room, after := rounds.end_race(room))
        if after.race.cancelled:
            revoking.note_closing(room.row)


def change_options(race: models.Race, player: PlayerRef | None, options: Options) -> None:
    with _as_host(race, player) as room:
        numbers = (options.seats, options.minutes, room.race.rounds if room.race.puzzles else options.rounds)
        write(room, hosting.change_options(room, *numbers, options.title))


def pause(race: models.Race, player: PlayerRef | None, round_number: int = 0) -> None:
    with _as_host(race, player) as room:
        write(room, pauses.pause(room, round_number))


def go_on(race: models.Race, player: PlayerRef | None) -> None:
    with _as_host(race, player) as room:
        write(room, pauses.go_on(room))


def split_into_teams(race: models.Race, player: PlayerRef | None, count: int) -> None:
    with _as_host(race, player) as room:
        write(room, teams.split(room, count, secrets.randbits(32)))


def move_to_team(race: models.Race, player: PlayerRef | None, racer_id: int, team: int) -> None:
    with _as_host(race, player) as room:
        write(room, teams.move(room, racer_id, team))


def set_locked(race: models.Race, player: PlayerRef | None, is_locked: bool) -> None:
    with _as_host(race, player) as room:
        if (after := hosting.set_locked(room, is_locked)) is not room:
            write(room, after)
            revoking.note_lock(room.row, is_locked=is_locked)


def remove(race: models.Race, player: PlayerRef | None, racer_id: int) -> None:
    with _as_host(race, player) as room:
        write(room, hosting.remove(room, racer_id))
        revoking.note_removal(race, racer_id, is_removed=True)


def let_back(race: models.Race, player: PlayerRef | None, racer_id: int) -> None:
    with _as_host(race, player) as room:
        if why_barred(race.racers.filter(pk=racer_id).values_list("player_id", flat=True).first()):
            raise Declined(_("The site’s owner has barred that player."))
        if (after := hosting.let_back(room, racer_id)) is not room:
            write(room, after)
            revoking.note_removal(race, racer_id, is_removed=False)


def rename(race: models.Race, player: PlayerRef | None, racer_id: int, typed: str) -> None:
    """With nothing typed, they get a friendly name."""
    _leave_to_the_group(race)
    with _as_host(race, player) as room:
        racer = hosting.racer_to_change(room, racer_id)
        name = checked_name(typed, None) or friendly_name(entrant.name for entrant in room.entrants)
        if hosting.replaces_name(racer, name):
            revoking.note_replaced_name(race, racer_id)
        write(room, hosting.rename(room, racer, name))


def hand_on(race: models.Race, player: PlayerRef | None, racer_id: int) -> None:
    _leave_to_the_group(race)
    if race.host_id and race.racers.filter(pk=racer_id, player_id=race.host_id).exists():
        return
    with _as_host(race, player) as room:
        revoking.note_handing_on(room.row, racer_id)
        write(room, hosting.hand_on(room, racer_id))


@contextmanager
def _as_host(race: models.Race, player: PlayerRef | None) -> Iterator[Room]:
    with refusals_in_words():
        _require_host(race, player)
        with holding_room(race) as room:
            _require_host(room.row, player)
            yield room


def _leave_to_the_group(race: models.Race) -> None:
    if race.group_id:
        raise Declined(_("Names and the leader are changed on the group’s page."))


def _require_host(race: models.Race, player: PlayerRef | None) -> None:
    if player is None or race.host_id != player.id:
        raise Refused("not the host")
