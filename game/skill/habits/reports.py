"""The form of a report on one game, and its checks. `engine/habits/report.js` makes them."""

from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta

from game.limits.reports import LONGEST_LOG
from game.rules.board import board_rows, fill_and_clear, filled_mask, fits
from game.rules.edition import Edition
from game.rules.setup import FaultySetup, Setup, setup_from

Habit = Literal["holes", "room", "lines", "scatter", "combo", "haste"]
_Count = Annotated[int, Meta(ge=0, le=LONGEST_LOG)]
_Percent = Annotated[int, Meta(ge=0, le=100)]
_Index = Annotated[int, Meta(ge=0, le=255)]
_Squares = Annotated[list[_Index], Meta(max_length=256)]
_PieceId = Annotated[str, Meta(max_length=64)]
Moves = Annotated[list[tuple[Literal[0, 1, 2], _Index, _Index]], Meta(min_length=1, max_length=3)]


class FaultyReport(ValueError):
    """The message is a sentence that names the cause."""


class Marks(msgspec.Struct):
    yours: _Squares
    better: _Squares


class Drill(msgspec.Struct):
    more: Annotated[list[_PieceId], Meta(max_length=3)]
    """The pieces that follow the hand."""
    lines: _Percent
    """How many to clear. With 0, every piece must fit."""


class Example(msgspec.Struct):
    move: _Count
    """How many placements came before it."""
    cost: _Percent
    board: Annotated[str, Meta(max_length=256)]
    hand: tuple[_PieceId | None, _PieceId | None, _PieceId | None]
    yours: Moves
    better: Moves
    marks: Marks
    drill: Drill | None = None


class Cost(msgspec.Struct):
    cost: Annotated[int, Meta(ge=0)]
    """In hundredths of one hand's rating."""
    hands: _Count
    example: Example


class Report(msgspec.Struct):
    run: Annotated[str, Meta(pattern=r"\A[0-9a-f-]{36}\Z")]
    seq: Annotated[int, Meta(ge=1, le=LONGEST_LOG)]
    accuracy: _Percent | None
    hands: _Count
    habits: dict[Habit, Cost]


class Played(NamedTuple):
    board: str
    placed: dict[int, str]
    """The hue of each square that the moves filled."""
    cleared: set[int]


def read_habits(stored: str) -> dict[Habit, Cost]:
    """Raises msgspec.DecodeError."""
    return msgspec.json.decode(stored, type=dict[Habit, Cost])


def check(report: Report, edition: Edition) -> None:
    """Raises FaultyReport. Only a coach could tell whether it is true; this tells whether it can be shown."""
    if report.hands > report.seq:
        raise FaultyReport("The report has more hands than its log has commands.")
    if (report.accuracy is None) != (report.hands == 0):
        raise FaultyReport("A report has an accuracy exactly if it has rated hands.")
    for habit, cost in report.habits.items():
        if cost.hands > report.hands or cost.cost > 100 * cost.hands:
            raise FaultyReport(f"The habit {habit} costs more than its hands can.")
        example = cost.example
        if len(example.board) != edition.size**2:
            raise FaultyReport(f"The board of the habit {habit} has the wrong size.")
        try:
            setup_of(edition, example)
        except FaultySetup as fault:
            raise FaultyReport(str(fault)) from None
        for moves in (example.yours, example.better):
            play(edition, example, moves)


def setup_of(edition: Edition, example: Example) -> Setup:
    """The example's puzzle, or with none, that of fitting its hand. Raises FaultySetup."""
    drill = example.drill or Drill([], 0)
    goal = {"kind": "lines", "lines": drill.lines} if drill.lines else {"kind": "fit"}
    pieces = [*filter(None, example.hand), *drill.more]
    return setup_from(edition, {"board": board_rows(edition, example.board), "pieces": pieces, "goal": goal})


def play(edition: Edition, example: Example, moves: Moves) -> Played:
    """Raises FaultyReport."""
    board, hand = example.board, list(example.hand)
    placed: dict[int, str] = {}
    cleared: set[int] = set()
    for slot, row, col in moves:
        piece, filled = edition.pieces.get(hand[slot] or ""), filled_mask(board)
        if not piece or not fits(edition, filled, piece, row, col):
            raise FaultyReport(f"The move {[slot, row, col]} of an example cannot be made.")
        hand[slot] = None
        board, regions = fill_and_clear(edition, board, filled, piece, row, col)
        placed |= {row * edition.size + col + offset: piece.hue for offset in piece.offsets}
        cleared.update(square for region in regions for square in region.squares)
    return Played(board, placed, cleared)
