"""Opening a room for a group."""

from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from game import models
from game.caller import Caller
from game.errors import Declined
from game.formats import counted
from game.groups.classes import results
from game.groups.classes.open_rooms import open_rooms_for
from game.groups.roster.locks import holding_lead, holding_place
from game.limits import classes as limits
from game.store.editions import find_edition
from game.store.players import lock_player_of
from game.together.race.options import Options, most_seats
from game.together.race.store import joining
from game.together.race.store.titles import checked_title


def call_race(member: models.Member, caller: Caller) -> models.Race:
    """Outside a class. Whoever calls while a race waits for players joins that one."""
    results.catch_up(member.group)
    with holding_place(member) as own:
        rooms = [room for room in open_rooms_for([own]) if not room.is_over]
        waiting = next((room for room in rooms if room.has_seat or room.may_join), None)
        if waiting is None:
            return _open(own, Options(), caller)
    with suppress(Declined):  # It has begun or filled just now, and its page says so.
        joining.join(waiting.race, caller)
    return waiting.race


def open_room(leader: models.Member, options: Options, caller: Caller, puzzles: str = "") -> models.Race:
    """For a class. Asking again for a room that is waiting to start gives that one, unless it is full."""
    options = replace(options, is_hosted=True, title=checked_title(options.title))
    wanted = (options.title, options.minutes, options.rounds, puzzles)
    results.catch_up(leader.group)
    with holding_lead(leader) as own:
        rooms = open_rooms_for([own])
        for room in rooms:
            race = room.race
            is_waiting = race.phase == "lobby" and not room.is_full and not race.locked
            if is_waiting and (race.title, race.minutes, race.rounds, race.puzzles) == wanted:
                return race
        # One that the lesson left between two rounds is no reason to refuse the next lesson's.
        if sum(room.race.phase != "between" for room in rooms) >= limits.OPEN_ROOMS:
            raise Declined(counted(limits.TOO_MANY_ROOMS, limits.OPEN_ROOMS))
        race = _open(own, options, caller)
        race.puzzles = puzzles
        race.save(update_fields=["puzzles"])
        return race


def _open(member: models.Member, options: Options, caller: Caller) -> models.Race:
    edition, player = find_edition(member.group.slug), lock_player_of(caller.token_hash)
    if edition is None:
        raise Declined(_("This site has no such game."))
    if player is None or player.id != member.player_id:
        raise Declined(_("You are no longer in this group."))
    options = replace(options, group_id=member.group_id, seats=most_seats(), gives_names=True)
    return joining.open_race(edition.revision, options, player, caller.address)
