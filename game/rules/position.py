"""A position, and the placement that leads from one to the next."""

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from game.rules.board import EMPTY, fill_and_clear, filled_mask, fits, fits_anywhere
from game.rules.deal import HAND_SIZE
from game.rules.edition import Edition
from game.rules.regions import Region
from game.rules.setup import Collect, Fit, Gems, Lines, PuzzleOutcome, Setup, Sweep, hand_after, start_of
from game.rules.things import Things, carried_by, land_among_things, read_things

CALM_PERCENT_EMPTY = 70


class Placement(msgspec.Struct, frozen=True, array_like=True, gc=False):
    slot: int
    row: int
    col: int


class Position(msgspec.Struct, frozen=True, gc=False):
    board: str
    hand: tuple[str | None, ...]
    drawn: int = HAND_SIZE
    score: int = 0
    streak: int = 0
    lines: int = 0
    placements: int = 0
    calm: int = 0
    """Placements in a row that left the board mostly empty: Zen's measure."""
    targets: tuple[int, ...] = ()
    """The board indexes that a setup's goal has still to collect."""
    grace: int | UnsetType = UNSET
    """How many more placements may clear nothing and keep the streak. Only with a `streak_grace`."""
    things: Things | UnsetType = UNSET
    """Only where the goal is gems."""


class Outcome(msgspec.Struct, frozen=True, gc=False):
    """What one placement did."""

    position: Position
    piece: str
    points: int
    cleared: list[Region]
    dealt: tuple[str, ...]
    swept: bool
    """Whether it left the board empty."""

    @property
    def lines(self) -> int:
        return len(self.cleared)


def starting_position(edition: Edition, seed: int, setup: Setup | None = None) -> Position:
    board, targets = start_of(edition, setup)
    things = read_things(setup.things) if setup and setup.things else UNSET
    hand, things = _deal(edition, seed, setup, 0, 0, board, things)
    grace = 0 if edition.rules.streak_grace else UNSET
    return Position(board, hand, HAND_SIZE - hand.count(None), targets=targets, grace=grace, things=things)


def place(
    edition: Edition, seed: int, before: Position, placement: Placement, setup: Setup | None = None
) -> Outcome | None:
    """Makes a placement, or returns None if it is illegal."""
    slot, row, col = placement.slot, placement.row, placement.col
    piece_id = before.hand[slot] if 0 <= slot < HAND_SIZE else None
    if piece_id is None:
        return None
    piece = edition.pieces[piece_id]
    filled = filled_mask(before.board)
    if not fits(edition, filled, piece, row, col):
        return None

    targets, things = before.targets, before.things
    if things is UNSET:
        board, cleared = fill_and_clear(edition, before.board, filled, piece, row, col)
        targets = targets and tuple(square for square in targets if board[square] != EMPTY)
    else:
        board, cleared, targets, things = land_among_things(
            edition, before.board, filled, targets, things, slot, piece, row * edition.size + col
        )
    rules, lines, empty = edition.rules, len(cleared), board.count(EMPTY)
    swept = empty == len(board)
    points = len(piece.offsets) + (rules.sweep_bonus if swept else 0)
    if lines:
        streak, grace = before.streak + 1, rules.streak_grace
        points += rules.line_bonus[lines - 1] * min(streak, rules.streak_cap)
    else:
        streak, grace = (before.streak, before.grace - 1) if before.grace else (0, 0)
    score = before.score + points
    hand = (*before.hand[:slot], None, *before.hand[slot + 1 :])
    dealt: tuple[str, ...] = ()
    if not any(hand):
        hand, things = _deal(edition, seed, setup, before.drawn, score, board, things)
        dealt = tuple(filter(None, hand))
    is_calm = empty * 100 >= len(board) * CALM_PERCENT_EMPTY
    after = Position(
        board=board,
        hand=hand,
        drawn=before.drawn + len(dealt),
        score=score,
        streak=streak,
        lines=before.lines + lines,
        placements=before.placements + 1,
        calm=before.calm + 1 if is_calm else 0,
        targets=targets,
        grace=grace if rules.streak_grace else UNSET,
        things=things,
    )
    return Outcome(after, piece_id, points, cleared, dealt, swept)


def is_over(edition: Edition, position: Position) -> bool:
    filled = filled_mask(position.board)
    return not any(fits_anywhere(filled, edition.pieces[piece]) for piece in position.hand if piece)


def ending_at(
    edition: Edition, setup: Setup | None, position: Position, hands: int | UnsetType = UNSET
) -> tuple[bool, PuzzleOutcome]:
    """Whether the run is over, and its outcome if it has a goal. `hands` is how long a match lasts."""
    if setup and _meets_goal(setup, position):
        return True, "solved"
    over = (hands is not UNSET and position.placements == HAND_SIZE * hands) or is_over(edition, position)
    return over, "failed" if over and setup else ""


def _deal(
    edition: Edition,
    seed: int,
    setup: Setup | None,
    drawn: int,
    score: int,
    board: str,
    things: Things | UnsetType,
) -> tuple[tuple[str | None, ...], Things | UnsetType]:
    """The next hand, and the things with the gems that it brings."""
    hand = hand_after(edition, seed, setup, drawn, score, board, things or None)
    if things and setup:
        things = replace(things, carried=carried_by(edition, seed, setup.gem_percent or 0, drawn, hand))
    return hand, things


def _meets_goal(setup: Setup, position: Position) -> bool:
    """Only a placement can meet a goal, so a sweep may start on an empty board."""
    match setup.goal:
        case Fit():
            return position.placements == len(setup.pieces or ())
        case Lines(lines):
            return position.lines >= lines
        case Sweep():
            return position.placements > 0 and not filled_mask(position.board)
        case Collect():
            return not position.targets
        case Gems(gems):
            return position.things is not UNSET and position.things.collected >= gems
