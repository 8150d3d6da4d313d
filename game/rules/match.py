"""A match: a run that lasts a fixed number of hands, beside a rival's placements on the same deal."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Protocol

import msgspec
from msgspec import Meta

from game.rules.deal import HAND_SIZE
from game.rules.edition import Edition
from game.rules.position import Placement, Position, ending_at, place, starting_position

MOST_HANDS = 100

Hands = Annotated[int, Meta(ge=1, le=MOST_HANDS)]
RivalKind = Literal["computer", "friend", "self"]
Result = Literal["won", "lost", "tied"]


class Rival(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """It holds no name, so that a friend's can go while the match stays."""

    kind: RivalKind
    moves: Annotated[tuple[Placement, ...], Meta(max_length=HAND_SIZE * MOST_HANDS)]
    id: Annotated[str, Meta(pattern=r"\A[a-z0-9_-]{1,32}\Z")] | None = None
    """Which computer opponent it is."""
    rating: Annotated[int, Meta(ge=0, le=9_999)] | None = None
    """That opponent's, when the match began."""


class Match(msgspec.Struct, frozen=True, gc=False):
    hands: Hands
    rival: Rival | None
    """None for the side that goes first, whose game the other will play against."""


class FaultyMatch(ValueError):
    """The message names the field and the cause."""


class _Logged(Protocol):
    @property
    def op(self) -> str: ...
    @property
    def placement(self) -> Placement | None: ...


def rival_positions(edition: Edition, seed: int, match: Match) -> list[Position]:
    """The start, and the position after each of the rival's moves. Raises FaultyMatch."""
    positions = [starting_position(edition, seed)]
    moves = match.rival.moves if match.rival else ()
    if len(moves) > HAND_SIZE * match.hands:
        raise FaultyMatch("match.rival.moves goes on after the last hand.")
    for index, move in enumerate(moves):
        outcome = place(edition, seed, positions[-1], move)
        if outcome is None:
            raise FaultyMatch(f"match.rival.moves[{index}] is illegal: that piece does not fit there.")
        positions.append(outcome.position)
    return positions


def checked_rival_score(edition: Edition, seed: int, match: Match) -> int:
    """Where the rival ends. A recorded game may stop early, but a computer plays on. Raises FaultyMatch."""
    last, rival = rival_positions(edition, seed, match)[-1], match.rival
    if rival is None:
        return 0
    if rival.kind != "computer":
        if rival.id or rival.rating is not None:
            raise FaultyMatch("match.rival has an id or a rating, which only a computer has.")
    elif not rival.id:
        raise FaultyMatch("match.rival.id is missing: a computer needs one.")
    elif not ending_at(edition, None, last, match.hands)[0]:
        raise FaultyMatch("match.rival.moves stops while the computer can still move.")
    return last.score


def recorded_moves(log: Iterable[_Logged], hands: int) -> tuple[Placement, ...]:
    """The placements that stand at the end of a log, as far as a match goes."""
    line: list[Placement] = []
    cursor = 0
    for command in log:
        if command.op == "place" and command.placement:
            if line[cursor : cursor + 1] != [command.placement]:
                line[cursor:] = [command.placement]
            cursor += 1
        elif command.op == "restart":
            line, cursor = [], 0
        else:
            cursor += {"undo": -1, "redo": 1}.get(command.op, 0)
    return tuple(line[: min(cursor, HAND_SIZE * hands)])


def hands_for(moves: Sequence[Placement]) -> int:
    return -(-len(moves) // HAND_SIZE)


def result_of(own: int, theirs: int) -> Result:
    return "tied" if own == theirs else "won" if own > theirs else "lost"
