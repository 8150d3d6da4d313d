"""A run has a start, a source of pieces and a goal, which its setup gives.

A plain game has none, and so the empty board, the seed and no goal.
"""

import hashlib
import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from game.rules.board import EMPTY, empty_board, filled_mask
from game.rules.deal import HAND_SIZE, draw_hand
from game.rules.edition import Edition
from game.rules.fair_deal import fair_hand
from game.rules.regions import clear_full

MOST_PIECES = 30
MOST_LINES = 1_000
FILLED = "#"

PuzzleOutcome = Literal["", "solved", "failed"]


class FaultySetup(ValueError):
    """The message is a sentence that names the cause."""

    def __init__(self, problem: str, field: str = "") -> None:
        super().__init__(problem)
        self.field = field


class _Goal(msgspec.Struct, frozen=True, tag_field="kind"):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Fit(_Goal, frozen=True, tag="fit"):
    pass


class Lines(_Goal, frozen=True, tag="lines"):
    lines: Annotated[int, Meta(ge=1, le=MOST_LINES)]


class Sweep(_Goal, frozen=True, tag="sweep"):
    pass


class Collect(_Goal, frozen=True, tag="collect"):
    squares: tuple[tuple[int, int], ...]


class Setup(msgspec.Struct, frozen=True):
    board: tuple[str, ...]
    pieces: tuple[str, ...]
    goal: Fit | Lines | Sweep | Collect

    @property
    def targets(self) -> tuple[int, ...]:
        """The board indexes to collect, rising."""
        squares = self.goal.squares if isinstance(self.goal, Collect) else ()
        return tuple(sorted({row * len(self.board) + col for row, col in squares}))


def start_of(edition: Edition, setup: Setup | None) -> tuple[str, tuple[int, ...]]:
    """The board, and its squares to collect."""
    return ("".join(setup.board), setup.targets) if setup else (empty_board(edition), ())


def hand_after(
    edition: Edition, seed: int, setup: Setup | None, drawn: int, score: int, board: str
) -> tuple[str | None, ...]:
    """The last hand of a list may be short, and those after it are empty."""
    if setup is not None:
        return (*setup.pieces[drawn:], *[None] * HAND_SIZE)[:HAND_SIZE]
    if edition.rules.fair_deal:
        return fair_hand(edition, seed, drawn, score, filled_mask(board))
    return draw_hand(edition, seed, drawn, score)


def setup_from(edition: Edition, data: object) -> Setup:
    """Reads and checks decoded JSON. Raises FaultySetup."""
    try:
        setup = msgspec.convert(data, Setup)
    except msgspec.ValidationError as error:
        raise FaultySetup(f"The setup cannot be read: {str(error)[:200]}.") from None
    check_setup(edition, setup)
    return setup


def check_setup(edition: Edition, setup: Setup) -> None:
    """Raises FaultySetup. Whether the goal can be met is not its concern."""
    _check_board(edition, setup.board)
    if not 1 <= len(setup.pieces) <= MOST_PIECES:
        raise FaultySetup(f"A setup has 1 to {MOST_PIECES} pieces, not {len(setup.pieces)}.", "pieces")
    for index, piece in enumerate(setup.pieces):
        if piece not in edition.pieces:
            raise FaultySetup(f"The edition {edition.id} has no piece {piece[:40]!r}.", f"pieces[{index}]")
    if isinstance(setup.goal, Collect):
        _check_squares(setup.board, setup.goal.squares)


def setup_id(edition_id: str, setup: Setup) -> str:
    """The same for setups that play alike: hues, and the order of the squares to collect, do not count."""
    board = tuple(re.sub("[^.]", FILLED, row) for row in setup.board)
    goal = Collect(tuple(sorted(set(setup.goal.squares)))) if isinstance(setup.goal, Collect) else setup.goal
    canonical = msgspec.json.encode([edition_id, replace(setup, board=board, goal=goal)], order="sorted")
    return hashlib.sha256(canonical).hexdigest()[:32]


def _check_board(edition: Edition, board: tuple[str, ...]) -> None:
    size = edition.size
    if len(board) != size:
        raise FaultySetup(f"The board of a setup in {edition.id} has {size} rows, not {len(board)}.", "board")
    for number, row in enumerate(board):
        if len(row) != size:
            raise FaultySetup(
                f"Row {number} of the setup's board has {len(row)} squares, not {size}.", f"board[{number}]"
            )
        if stray := re.search("[^.#a-z]", row):
            raise FaultySetup(
                f"Row {number} of the setup's board has {stray[0]!r}. A square is '.', '#' or a to z.",
                f"board[{number}]",
            )
    if full := clear_full(edition.regions, filled_mask("".join(board)))[1]:
        name = f"{full[0].kind.capitalize()} {full[0].number}"
        raise FaultySetup(f"{name} of the setup's board is full already.", "board")


def _check_squares(board: tuple[str, ...], squares: tuple[tuple[int, int], ...]) -> None:
    size = len(board)
    if not 1 <= len(squares) <= size * size:
        raise FaultySetup(
            f"A collect goal has 1 to {size * size} squares, not {len(squares)}.", "goal.squares"
        )
    for row, col in squares:
        if not (0 <= row < size and 0 <= col < size):
            raise FaultySetup(f"The goal's square [{row}, {col}] is off the board.", "goal.squares")
        if board[row][col] == EMPTY:
            raise FaultySetup(
                f"The goal's square [{row}, {col}] is empty. Only filled ones can be collected.",
                "goal.squares",
            )
