"""What a viewer is to a room. Those with the same role read the same words and get the same buttons."""

from dataclasses import dataclass

from game.store.players import PlayerRef
from game.together.race.store.room import Room


@dataclass(frozen=True)
class Role:
    is_host: bool
    has_seat: bool
    is_waiting: bool
    """They joined after the latest round began."""
    is_out: bool
    may_start_again: bool
    was_removed: bool
    may_start: bool
    may_end_round: bool
    may_join: bool
    may_type_name: bool
    sees_results: bool


def role_of(room: Room, viewer: PlayerRef | None) -> Role:
    own, is_host, was_removed = room.entrant_for(viewer), room.is_host(viewer), room.was_removed(viewer)
    is_let_in = not own and not was_removed and not room.is_locked_for(viewer)
    may_join = is_let_in and room.next_round is not None and not room.is_full
    is_unnamed = room.may_rename(own) if own else may_join and not is_host and not room.race.gives_names
    return Role(
        is_host=is_host,
        has_seat=own is not None,
        is_waiting=own is not None and own.first_round > room.race.round,
        is_out=own is not None and own.over,
        may_start_again=bool(own and own.over and room.tries_left(own)) and not room.is_paused,
        was_removed=was_removed,
        may_start=room.may_start(viewer),
        may_end_round=room.may_end_round(viewer),
        may_join=may_join,
        may_type_name=is_unnamed,
        sees_results=not room.hides_results_from(viewer),
    )
