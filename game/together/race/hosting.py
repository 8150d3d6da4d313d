"""What a room's host can do. Doing any of it twice does no harm."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from game import models
from game.errors import Declined
from game.store.players import PlayerRef
from game.together.names import clean_name, name_key
from game.together.race import revoking
from game.together.race.friendly_names import friendly_name
from game.together.race.options import Options
from game.together.race.room import Entrant, Room, holding_room, read_room
from game.together.race.rounds import call_off_round

# Moves that are on their way when the host ends a round still count.
LAST_MOVES_MS = 3_000
_REPLACED_NAMES_KEPT = 200


def change_options(race: models.Race, player: PlayerRef | None, options: Options) -> None:
    """Seats at any time; minutes and rounds for the rounds still to come."""
    with _as_host(race, player) as room:
        _require_unfinished(room)
        if options.seats < room.seated:
            raise Declined(_("More players than that have joined already."))
        if options.rounds < max([room.race.round, *(entrant.first_round for entrant in room.entrants)]):
            raise Declined(_("The race has come too far for so few rounds."))
        if options.rounds != room.race.rounds:
            room.race.rounds_dropped = 0
        room.race.seats, room.race.minutes, room.race.rounds = options.seats, options.minutes, options.rounds


def set_locked(race: models.Race, player: PlayerRef | None, is_locked: bool) -> None:
    with _as_host(race, player) as room:
        if room.race.locked != is_locked:
            room.race.locked, room.race.admits_earlier_racers = is_locked, False


def remove(race: models.Race, player: PlayerRef | None, racer_id: int) -> None:
    with _as_host(race, player) as room:
        _require_unfinished(room)
        if (own := room.entrant_for(player)) and own.id == racer_id:
            raise Declined(_("You cannot remove yourself."))
        race.racers.filter(pk=racer_id).update(removed=True)
        revoking.note_removal(race, racer_id, is_removed=True)


def let_back(race: models.Race, player: PlayerRef | None, racer_id: int) -> None:
    """Takes a removal back. They have their seat again, with the points that they had."""
    with _as_host(race, player) as room:
        _require_unfinished(room)
        if any(entrant.id == racer_id and entrant.is_present for entrant in room.entrants):
            return
        back = _among(room.removed, racer_id)
        first_round = back.first_round if back.first_round <= room.race.round else room.next_round
        if first_round is None:
            raise Declined(_("The last round has begun. You can let them back in for the rematch."))
        if room.is_full:
            raise Declined(_("Every seat is taken. Add one under Options first."))
        namesakes = room.namesakes_for(back.name, back.number, least=back.namesakes)
        race.racers.filter(pk=back.id).update(removed=False, first_round=first_round, namesakes=namesakes)
        revoking.note_removal(race, back.id, is_removed=False)


def rename(race: models.Race, player: PlayerRef | None, racer_id: int, typed: str) -> None:
    """In this room only, where nobody can then take the old name. With nothing typed, a friendly one."""
    with _as_host(race, player) as room:
        _require_unfinished(room)
        renamed = _among(room.entrants, racer_id)
        name = clean_name(typed) or friendly_name(entrant.name for entrant in room.entrants)
        old_key = name_key(renamed.name)
        if renamed.name and old_key != name_key(name):
            others = [key for key in room.race.replaced_names.split() if key != old_key]
            room.race.replaced_names = " ".join([*others, old_key][-_REPLACED_NAMES_KEPT:])
            revoking.note_replaced_name(race, renamed.id)
        namesakes = room.namesakes_for(name, renamed.number, besides=renamed)
        race.racers.filter(pk=renamed.id).update(name=name, namesakes=namesakes, has_fixed_name=True)


def hand_on(race: models.Race, player: PlayerRef | None, racer_id: int) -> None:
    if race.host_id and race.racers.filter(pk=racer_id, player_id=race.host_id).exists():
        return
    with _as_host(race, player) as room:
        room.race.host_id = _among(room.entrants, racer_id).player_id


def end_round(race: models.Race, player: PlayerRef | None, round_number: int = 0) -> None:
    """A page that names another round is out of date, and ends nothing."""
    if race.host_id:
        _require_host(race, player)
    else:
        _require_ender(read_room(race), player)  # So that nobody else can make the racers wait.
    with holding_room(race) as room:
        _require_ender(room, player)
        if round_number in (0, room.race.round):
            _stop_clock(room)


def end(race: models.Race, player: PlayerRef | None) -> None:
    """The scores so far become the result. Before any play, the race is called off."""
    with _as_host(race, player) as room:
        race = room.race
        if room.phase == "lobby" or (room.phase == "countdown" and race.round == 1):
            race.cancelled, race.phase = True, "finished"
            race.seed = race.starts = race.ends = 0
        elif room.phase != "finished":
            if room.phase == "countdown":
                call_off_round(race)
            else:
                _stop_clock(room)
            race.rounds_dropped += race.rounds - race.round
            race.rounds = race.round


def _stop_clock(room: Room) -> None:
    if room.phase == "countdown":
        room.race.starts = room.race.ends = room.now
    elif room.phase == "racing":
        room.race.ends = min(room.race.ends, room.now + LAST_MOVES_MS)


@contextmanager
def _as_host(race: models.Race, player: PlayerRef | None) -> Iterator[Room]:
    _require_host(race, player)  # So that nobody else can make the racers wait.
    with holding_room(race) as room:
        _require_host(room.race, player)
        yield room


def _require_host(race: models.Race, player: PlayerRef | None) -> None:
    if player is None or race.host_id != player.id:
        raise Declined(_("Only the host can do that."))


def _require_ender(room: Room, player: PlayerRef | None) -> None:
    if room.race.host_id:
        _require_host(room.race, player)
    elif not room.entrant_for(player):
        raise Declined(_("You are not in this race."))
    elif room.phase in ("countdown", "racing") and not room.may_end_round(player):
        raise Declined(_("Someone is still playing."))


def _among(entrants: list[Entrant], racer_id: int) -> Entrant:
    entrant = next((each for each in entrants if each.id == racer_id and each.is_present), None)
    if entrant is None:
        raise Declined(_("That player is no longer in this room."))
    return entrant


def _require_unfinished(room: Room) -> None:
    if room.phase == "finished":
        raise Declined(_("This race is over."))
