"""Pausing a round. A pause always has a stored end, so one that is forgotten needs nobody to end it."""

from game.together.race.rules.race import LONGEST_PAUSE_MS
from game.together.race.rules.room import GOING_ON_MS, AnyRoom


def pause(room: AnyRoom, round_number: int) -> AnyRoom:
    if room.phase != "racing" or room.is_held or round_number not in (0, room.race.round):
        return room
    return resume_at(room, room.now + LONGEST_PAUSE_MS)


def go_on(room: AnyRoom) -> AnyRoom:
    """After a short count, so that everyone begins together."""
    return resume_at(room, room.now + GOING_ON_MS) if room.is_held else room


def resume_at(room: AnyRoom, moment: int) -> AnyRoom:
    """The round keeps exactly the time that it has left."""
    race = room.race
    delay = moment - (race.resumes or room.now)
    return room.with_race(resumes=moment, ends=race.ends + delay, paused_for=race.paused_for + delay)
