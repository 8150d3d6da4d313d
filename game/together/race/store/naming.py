"""A racer's name. It is stored with their place, and reaches no further than that room and its rematch."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game import models
from game.errors import Declined
from game.name_keys import is_listed
from game.players.devices import holding_player
from game.players.names import checked_name, name_of
from game.store.players import PlayerRef
from game.together.race.store.friendly_names import friendly_name
from game.together.race.store.revoking import note_replaced_name
from game.together.race.store.room import Room, locked_room


class Label(NamedTuple):
    """The fields of a `Racer` that say what they are called."""

    name: str
    number: int
    namesakes: int


def suggested_name(room: Room, player: PlayerRef | None) -> str:
    """For the name field on the room's page."""
    if own := room.entrant_for(player):
        return own.name
    return _suggestion(room, player, earlier_seat(room.row, player))


def earlier_seat(race: models.Race, player: PlayerRef | None) -> models.Racer | None:
    """Theirs in the room that this is the rematch of."""
    if player is None or not race.is_rematch:
        return None
    seats = models.Racer.objects.filter(player_id=player.id, is_spare=False, removed=False)
    return seats.filter(race__rematch=race).first()


def label_for_newcomer(room: Room, player: PlayerRef, typed: str | None) -> Label:
    """With no name typed, they take the suggested one. Raises Declined."""
    race, earlier = room.row, earlier_seat(room.row, player)
    if race.gives_names:
        name = (earlier and earlier.name) or friendly_name(entrant.name for entrant in room.everyone)
    elif typed is None or (earlier and typed == earlier.name):
        name = _suggestion(room, player, earlier)
    else:
        name = _allowed(room, player, typed)
    is_free = earlier and all(entrant.number != earlier.number for entrant in room.everyone)
    number = earlier.number if earlier and is_free else race.last_number + 1
    least = earlier.namesakes if earlier and earlier.name == name else 0
    return Label(name, number, room.namesakes_for(name, number, least=least))


def change_name(race: models.Race, token_hash: str, typed: str | None) -> None:
    """None is a form without a name. One that comes after their first move changes nothing."""
    if typed is None:
        return
    with holding_player(token_hash) as player:
        room = locked_room(race)
        own = room.entrant_for(player)
        if player is None or own is None or not room.may_rename(own) or typed == own.name:
            return
        if (name := _allowed(room, player, typed)) != own.name:
            namesakes = room.namesakes_for(name, own.number, besides=own)
            race.racers.filter(pk=own.id).update(name=name, namesakes=namesakes)
            if own.name:
                note_replaced_name(race, own.id)


def _suggestion(room: Room, player: PlayerRef | None, earlier: models.Racer | None) -> str:
    if earlier:
        return earlier.name
    name = name_of(player)
    return "" if _was_replaced(room, name) else name


def _allowed(room: Room, player: PlayerRef, typed: str) -> str:
    name = checked_name(typed, player.id)
    if _was_replaced(room, name):
        raise Declined(_("The host has replaced that name. Choose another."))
    return name


def _was_replaced(room: Room, name: str) -> bool:
    return bool(name) and is_listed(name, room.race.replaced_names.split())
