"""Starting again after running out of room. A racer's best try in a round is their result in it."""

import hashlib

from game.together.race.rules.refusals import Refused
from game.together.race.rules.room import AnyRoom, Player


def seed_of_try(round_seed: int, number: int) -> int:
    """Everyone's second try has the same pieces, and none that their first has taught them."""
    if number == 1:
        return round_seed
    return int.from_bytes(hashlib.sha256(f"{round_seed} {number}".encode()).digest()[:4], "big")


def start_again(room: AnyRoom, player: Player | None) -> AnyRoom:
    """A press that comes twice, during a pause or after the round changes nothing."""
    own = room.entrant_for(player)
    if own is None:
        raise Refused("not a racer")
    if room.phase != "racing" or room.is_paused or not own.over or room.race.puzzles:
        return room
    if not room.tries_left(own):
        raise Refused("no try left")
    return room.with_racer(own.id, tries=own.tries + 1, try_score=0, board="", over=False, moved=room.now)
