"""What a racer's browser is asked to work out, since the opponents play only in JavaScript."""

from typing import Any

from game.together.race.computers.games import moves_within
from game.together.race.rules.race import MOST_TRIES
from game.together.race.rules.tries import seed_of_try
from game.together.race.store.room import Entrant, Room

# Racers take turns, so that a whole class does not do the same work.
_TURN_MS = 2_000
_TURNS = 8


def games_wanted(room: Room, own: Entrant) -> dict[str, Any]:
    """The browser's `Wanted`. Call it only while a round is on, as it holds the seed."""
    return {
        "opponents": room.awaited_computers,
        "round": room.race.round,
        "seeds": [seed_of_try(room.race.seed, number) for number in range(1, MOST_TRIES + 1)],
        "moves": moves_within(room.race.ends - room.race.began),
        "after": sum(each.id < own.id for each in room.playing[:_TURNS]) * _TURN_MS,
    }
