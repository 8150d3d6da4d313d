"""Who may join a room, and who may leave it."""

from game.together.race.rules.refusals import Refused
from game.together.race.rules.room import Player, Racer, RoomState


def first_round_for(room: RoomState[Racer], newcomer: Player) -> int:
    """Raises Refused if they cannot join."""
    if room.was_removed(newcomer):
        raise Refused("removed")
    if room.next_round is None:
        raise Refused("over" if room.phase == "finished" else "started")
    if room.is_locked_for(newcomer):
        raise Refused("locked")
    if room.is_full:
        raise Refused("full", room.seats)
    return room.next_round


def may_leave(room: RoomState[Racer], own: Racer) -> bool:
    """Only before their first round."""
    return not room.race.starts or own.first_round > room.race.round
