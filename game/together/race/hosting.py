"""What only a room's host can do. Doing any of it twice is the same as once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from game import clock, models
from game.errors import Declined
from game.store.players import PlayerRef
from game.together.names import clean_name
from game.together.race.friendly_names import friendly_name
from game.together.race.options import Options
from game.together.race.room import Entrant, Room
from game.together.race.service import locked_room

# Moves that are on their way when the host ends a round still count.
LAST_MOVES_MS = 3_000


def change_options(race: models.Race, player: PlayerRef | None, options: Options) -> None:
    """Seats at any time; minutes and rounds for the rounds still to come."""
    with _as_host(race, player) as room:
        _require_unfinished(room)
        if options.seats < len(room.entrants):
            raise Declined(_("More players than that have joined already."))
        if options.rounds < max([room.race.round, *(entrant.first_round for entrant in room.entrants)]):
            raise Declined(_("The race has come too far for so few rounds."))
        room.race.seats, room.race.minutes, room.race.rounds = options.seats, options.minutes, options.rounds


def set_locked(race: models.Race, player: PlayerRef | None, is_locked: bool) -> None:
    with _as_host(race, player) as room:
        room.race.locked = is_locked


def remove(race: models.Race, player: PlayerRef | None, racer_id: int) -> None:
    with _as_host(race, player) as room:
        _require_unfinished(room)
        if (own := room.entrant_for(player)) and own.id == racer_id:
            raise Declined(_("You cannot remove yourself."))
        race.racers.filter(pk=racer_id).update(removed=True)


def rename(race: models.Race, player: PlayerRef | None, racer_id: int, typed: str) -> None:
    """In this room only. With nothing typed, they get a friendly name."""
    with _as_host(race, player) as room:
        name = clean_name(typed) or friendly_name(entrant.name for entrant in room.entrants)
        race.racers.filter(pk=_present(room, racer_id).id).update(name=name, has_fixed_name=True)


def hand_on(race: models.Race, player: PlayerRef | None, racer_id: int) -> None:
    with _as_host(race, player) as room:
        room.race.host_id = _present(room, racer_id).player_id


def end_round(race: models.Race, player: PlayerRef | None) -> None:
    with _as_host(race, player) as room:
        _stop_clock(room)


def end(race: models.Race, player: PlayerRef | None) -> None:
    """The scores so far become the result."""
    with _as_host(race, player) as room:
        _stop_clock(room)
        room.race.cancelled = not room.race.starts
        if room.race.starts:
            room.race.rounds = room.race.round


def _stop_clock(room: Room) -> None:
    if room.phase in ("countdown", "racing"):
        room.race.ends = min(room.race.ends, clock.now() + LAST_MOVES_MS)
        room.race.starts = min(room.race.starts, room.race.ends)


@contextmanager
def _as_host(race: models.Race, player: PlayerRef | None) -> Iterator[Room]:
    """Saves the race afterward."""
    with transaction.atomic():
        room = locked_room(race)
        if not room.is_host(player):
            raise Declined(_("Only the host can do that."))
        yield room
        room.race.save()


def _present(room: Room, racer_id: int) -> Entrant:
    entrant = next((each for each in room.entrants if each.id == racer_id and each.player_id), None)
    if entrant is None:
        raise Declined(_("That player is no longer in this room."))
    return entrant


def _require_unfinished(room: Room) -> None:
    if room.phase == "finished":
        raise Declined(_("This race is over."))
