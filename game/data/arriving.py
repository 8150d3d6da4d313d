"""Whose a browser becomes when a key or a device link is used in it. Somebody else may be playing there."""

from collections.abc import Callable
from typing import NamedTuple

from game.caller import Caller
from game.players.held import Held
from game.players.identity import hash_token, new_token
from game.players.keys import keys_of
from game.players.membership import memberships_of
from game.players.statistics import played_runs
from game.store.players import find_player
from game.switching import service as switching

ASK, MINE, ANOTHER = ANSWERS = ("ask", "mine", "another")


class Way(NamedTuple):
    """A key or a link that has been found to be good."""

    player_id: int
    use: Callable[[Caller, bool], str | None]
    """Is told whether the browser has switched to that player for it. Returns the run to go on to."""


def in_the_way(held: Held, player_id: int, *, has_played: bool) -> switching.Face | None:
    """The present player, if they may be somebody else than the one who is arriving."""
    faces = switching.faces_of(held)
    own = next((face for face in faces if face.handle == held.playing), None)
    if own is None or any(face.player_id == player_id for face in faces):
        return None
    player = find_player(hash_token(held.token))
    has_something = player and (
        own.name
        or any(rows.exists() for rows in (played_runs(player), keys_of(player.id), memberships_of(player)))
    )
    return own if has_played or has_something or len(faces) > 1 else None


def arrive(held: Held, caller: Caller, way: Way, *, as_another: bool) -> tuple[Held, str | None]:
    """Returns the players that the browser holds now, and the run to go on to."""
    faces = switching.faces_of(held)
    theirs = [face.handle for face in faces if face.player_id == way.player_id]
    is_switch = bool(theirs) and held.playing not in theirs
    if is_switch:
        held = held._replace(playing=theirs[0])
    elif as_another and not theirs:
        held = switching.with_room(held, faces).with_another(new_token())
    return held, way.use(caller._replace(token_hash=hash_token(held.token)), is_switch)
