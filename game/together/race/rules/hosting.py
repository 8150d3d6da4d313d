"""What a room's host can change. Doing any of it twice does no harm."""

from collections.abc import Sequence

from game.name_keys import name_key
from game.together.race.rules.refusals import Refused
from game.together.race.rules.room import AnyRoom, Racer, RoomState

_REPLACED_NAMES_KEPT = 200


def change_options(room: AnyRoom, seats: int, minutes: int, rounds: int, title: str) -> AnyRoom:
    """Seats and the title at any time; minutes and rounds for the rounds still to come."""
    require_unfinished(room)
    if seats < room.seated:
        raise Refused("too few seats")
    if rounds < max([room.race.round, *(entrant.first_round for entrant in room.entrants)]):
        raise Refused("too few rounds")
    dropped = room.race.rounds_dropped if rounds == room.race.rounds else 0
    return room.with_race(seats=seats, minutes=minutes, rounds=rounds, rounds_dropped=dropped, title=title)


def set_locked(room: AnyRoom, is_locked: bool) -> AnyRoom:
    if room.race.locked == is_locked:
        return room
    return room.with_race(locked=is_locked, admits_earlier_racers=False)


def remove(room: AnyRoom, racer_id: int) -> AnyRoom:
    require_unfinished(room)
    if any(own.player_id == room.race.host_id for own in _present(room.entrants, racer_id)):
        raise Refused("removing oneself")
    return room.with_racer(racer_id, removed=True)


def let_back(room: AnyRoom, racer_id: int) -> AnyRoom:
    """Takes a removal back. They have their seat again, with the points that they had."""
    require_unfinished(room)
    if _present(room.entrants, racer_id):
        return room
    back = _among(room.removed, racer_id)
    first_round = back.first_round if back.first_round <= room.race.round else room.next_round
    if first_round is None:
        raise Refused("no round left")
    if room.is_full:
        raise Refused("no seat left")
    namesakes = room.namesakes_for(back.name, back.number, least=back.namesakes)
    team = room.team_for(back.team)
    return room.with_racer(racer_id, removed=False, first_round=first_round, namesakes=namesakes, team=team)


def racer_to_change(room: RoomState[Racer], racer_id: int) -> Racer:
    require_unfinished(room)
    return _among(room.entrants, racer_id)


def rename(room: AnyRoom, racer: Racer, name: str) -> AnyRoom:
    """In this room only, where nobody can then take the old name."""
    if replaces_name(racer, name):
        old_key = name_key(racer.name)
        others = [key for key in room.race.replaced_names.split() if key != old_key]
        room = room.with_race(replaced_names=" ".join([*others, old_key][-_REPLACED_NAMES_KEPT:]))
    namesakes = room.namesakes_for(name, racer.number, besides=racer)
    return room.with_racer(racer.id, name=name, namesakes=namesakes, has_fixed_name=True)


def replaces_name(racer: Racer, name: str) -> bool:
    return bool(racer.name) and name_key(racer.name) != name_key(name)


def hand_on(room: AnyRoom, racer_id: int) -> AnyRoom:
    return room.with_race(host_id=_among(room.entrants, racer_id).player_id)


def _present(racers: Sequence[Racer], racer_id: int) -> list[Racer]:
    return [racer for racer in racers if racer.id == racer_id and racer.is_present]


def _among(racers: Sequence[Racer], racer_id: int) -> Racer:
    if found := _present(racers, racer_id):
        return found[0]
    raise Refused("no such racer")


def require_unfinished(room: RoomState[Racer]) -> None:
    if room.phase == "finished":
        raise Refused("over")
