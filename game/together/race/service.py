"""Making, joining and leaving a race."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.limits import allowances
from game.players.devices import holding_own_player
from game.store.players import PlayerRef
from game.store.steps import in_order
from game.store.storage import check_runs
from game.together.names import clean_name, name_key, set_name
from game.together.race.codes import note_network, unused_code
from game.together.race.friendly_names import friendly_name
from game.together.race.locks import locked_race, locked_room
from game.together.race.options import Options, options_of
from game.together.race.room import Room, read_room
from game.together.race.rounds import require_starter

# With those who were removed or deleted their data.
MOST_EVER_JOINED = 500


def create_race(revision: str, options: Options, caller: Caller) -> models.Race:
    with holding_own_player(caller) as player:
        return _new_race(revision, options, player, caller.address)


def reopen(room: Room, player: PlayerRef | None, address: str) -> Room:
    """A room that was made on Friday needs a code on Monday, when its host comes back to it."""
    if not (room.is_abandoned and room.is_host(player)):
        return room
    with in_order():
        race = locked_race(room.race)
        race.reopened, race.code = clock.now(), race.code or unused_code()
        race.save(update_fields=["reopened", "code"])
        note_network(race, address)
    return read_room(race)


def join(race: models.Race, caller: Caller) -> None:
    with holding_own_player(caller) as player:
        _enter(locked_room(race), player, caller.address)


def choose_name(race: models.Race, typed: str | None, caller: Caller) -> None:
    """A name typed on the room's page becomes the player's own. None is a form without one."""
    if typed is None or race.gives_names:
        return
    name = clean_name(typed)
    if name and name_key(name) in race.replaced_names.split():
        raise Declined(_("The host has replaced that name. Choose another."))
    set_name(typed, caller)


def leave(race: models.Race, player: PlayerRef | None) -> None:
    """Only before their first round."""
    with in_order():
        room = locked_room(race)
        own = room.entrant_for(player)
        if own and (not room.race.starts or own.first_round > room.race.round):
            race.racers.filter(pk=own.id).delete()


def rematch(race: models.Race, caller: Caller) -> models.Race:
    """The host, or else the first to ask, opens the next lobby, and the others join that one."""
    with holding_own_player(caller) as player:
        room = locked_room(race)
        race = room.race
        if not room.is_host(player) and not room.entrant_for(player):
            raise Declined(_("You are not in this race."))
        if room.phase != "finished":
            raise Declined(_("This race has not finished."))
        if race.rematch is None:
            require_starter(room, player)
            options = replace(options_of(race), rounds=race.rounds + race.rounds_dropped)
            race.rematch = _new_race(race.edition_id, options, player, caller.address, race.replaced_names)
            race.save(update_fields=["rematch"])
        if room.entrant_for(player) and (following := locked_room(race.rematch)).next_round:
            _enter(following, player, caller.address)
        return race.rematch


def _new_race(
    revision: str, options: Options, player: PlayerRef, address: str, replaced_names: str = ""
) -> models.Race:
    _check_storage(player)
    allowances.new_races.spend(player.key)
    race = models.Race.objects.create(
        edition_id=revision,
        created=clock.now(),
        code=unused_code(),
        host_id=player.id if options.is_hosted else None,
        seats=options.seats,
        minutes=options.minutes,
        rounds=options.rounds,
        gives_names=options.gives_names,
        replaced_names=replaced_names,
    )
    note_network(race, address)
    if not options.is_hosted:
        _enter(read_room(race), player, address)
    return race


def _enter(room: Room, player: PlayerRef, address: str) -> None:
    race = room.race
    if room.entrant_for(player):
        return
    if room.was_removed(player):
        raise Declined(_("The host has removed you from this race."))
    if room.next_round is None:
        is_over = room.phase == "finished"
        raise Declined(
            _("This race is over.") if is_over else _("This race has started, but you can watch it.")
        )
    if race.locked and not room.is_host(player):
        raise Declined(_("The host has locked this room, but you can watch."))
    if room.is_full or race.racers.count() >= MOST_EVER_JOINED:
        raise Declined(
            ngettext(
                "This race has its %(count)s player, but you can watch it.",
                "This race has its %(count)s players, but you can watch it.",
                race.seats,
            )
            % {"count": race.seats}
        )
    _check_storage(player)
    note_network(race, address)
    name = friendly_name(entrant.name for entrant in room.entrants) if race.gives_names else ""
    race.racers.create(
        player_id=player.id,
        first_round=room.next_round,
        name=name,
        namesakes=room.namesakes_for(name) if name else 0,
        has_fixed_name=race.gives_names,
    )


def _check_storage(player: PlayerRef) -> None:
    """A room, and a place in one, is kept even if no run is ever opened."""
    places = models.Racer.objects.filter(player_id=player.id).count()
    check_runs(places + models.Race.objects.filter(host_id=player.id).count() + 1)
