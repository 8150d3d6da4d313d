"""A run has a start, a source of pieces and a goal, which its setup gives.

A plain game has none, and so the empty board, the seed and no goal.
"""

import hashlib
import re
from functools import lru_cache
from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from game.rules.board import EMPTY, empty_board, filled_mask
from game.rules.deal import HAND_SIZE, draw_hand
from game.rules.edition import Edition
from game.rules.fair_deal import fair_hand
from game.rules.regions import clear_full
from game.rules.things import LETTERS, Things, marked

MOST_PIECES = 30
MOST_LINES = 1_000
MOST_GEMS = 1_000
FILLED = "#"
_ONLY_WITH_GEMS = ("things", "gem_percent", "big_percent", "stage")

PuzzleOutcome = Literal["", "solved", "failed"]
_Moves = Annotated[int, Meta(ge=1, le=999)]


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


class Gems(_Goal, frozen=True, tag="gems"):
    gems: Annotated[int, Meta(ge=1, le=MOST_GEMS)]


class StageLabel(msgspec.Struct, frozen=True):
    """Which stage of the adventure a setup is. It changes no rule."""

    id: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9-]{0,31}\Z")]
    stars: tuple[_Moves, _Moves]
    """The most moves that earn two stars, and three."""


class Setup(msgspec.Struct, frozen=True, kw_only=True):
    board: tuple[str, ...]
    pieces: tuple[str, ...] | UnsetType = UNSET
    """Without them, the run's seed deals."""
    goal: Fit | Lines | Sweep | Collect | Gems
    things: tuple[str, ...] | UnsetType = UNSET
    """Rows of letters. A goal of gems has them, and no other does."""
    gem_percent: Annotated[int, Meta(ge=1, le=100)] | UnsetType = UNSET
    """How many in a hundred pieces bring a gem."""
    big_percent: Annotated[int, Meta(ge=1, le=100)] | UnsetType = UNSET
    """Makes large pieces rarer."""
    stage: StageLabel | UnsetType = UNSET

    @property
    def is_dealt(self) -> bool:
        return self.pieces is UNSET

    @property
    def targets(self) -> tuple[int, ...]:
        """The board indexes to collect, rising."""
        if self.things:
            return marked(self.things, "gems")
        squares = self.goal.squares if isinstance(self.goal, Collect) else ()
        return tuple(sorted({row * len(self.board) + col for row, col in squares}))


def start_of(edition: Edition, setup: Setup | None) -> tuple[str, tuple[int, ...]]:
    """The board, and its squares to collect."""
    return ("".join(setup.board), setup.targets) if setup else (empty_board(edition), ())


def hand_after(
    edition: Edition,
    seed: int,
    setup: Setup | None,
    drawn: int,
    score: int,
    board: str,
    things: Things | None = None,
) -> tuple[str | None, ...]:
    """The last hand of a list may be short, and those after it are empty."""
    if setup is not None and setup.pieces is not UNSET:
        return (*setup.pieces[drawn:], *[None] * HAND_SIZE)[:HAND_SIZE]
    if setup is not None and setup.big_percent:
        edition = _with_fewer_big_pieces(edition, setup.big_percent)
    if edition.rules.fair_deal:
        return fair_hand(edition, seed, drawn, score, filled_mask(board), things)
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
    if setup.pieces is not UNSET:
        _check_pieces(edition, setup.pieces)
    elif isinstance(setup.goal, Fit):
        raise FaultySetup("A fit goal needs `pieces`, since those dealt from a seed never run out.", "pieces")
    if isinstance(setup.goal, Gems):
        _check_gems(setup, setup.goal.gems)
    elif extra := [key for key in _ONLY_WITH_GEMS if getattr(setup, key) is not UNSET]:
        raise FaultySetup(f"Only a setup with a gems goal has `{extra[0]}`.", extra[0])
    if isinstance(setup.goal, Collect):
        _check_squares(setup.board, setup.goal.squares)


def setup_id(edition_id: str, setup: Setup) -> str:
    """The same for setups that play alike: hues, and the order of the squares to collect, do not count."""
    board = tuple(re.sub("[^.]", FILLED, row) for row in setup.board)
    goal = Collect(tuple(sorted(set(setup.goal.squares)))) if isinstance(setup.goal, Collect) else setup.goal
    canonical = msgspec.json.encode([edition_id, replace(setup, board=board, goal=goal)], order="sorted")
    return hashlib.sha256(canonical).hexdigest()[:32]


@lru_cache(maxsize=128)
def _with_fewer_big_pieces(edition: Edition, percent: int) -> Edition:
    """Only for dealing. It has one tier, made from the second if there is one."""
    pieces = []
    for spec in edition.rules.pieces:
        squares = len(edition.pieces[spec.id].offsets)
        share = (percent if squares > 3 else 100) * (percent if squares > 4 else 100)
        pieces.append(replace(spec, weights=(spec.weights[:2][-1] * share,)))
    return Edition(replace(edition.rules, tiers=(0,), pieces=tuple(pieces)))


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


def _check_pieces(edition: Edition, pieces: tuple[str, ...]) -> None:
    if not 1 <= len(pieces) <= MOST_PIECES:
        raise FaultySetup(f"A setup has 1 to {MOST_PIECES} pieces, not {len(pieces)}.", "pieces")
    for index, piece in enumerate(pieces):
        if piece not in edition.pieces:
            raise FaultySetup(f"The edition {edition.id} has no piece {piece[:40]!r}.", f"pieces[{index}]")


def _check_gems(setup: Setup, wanted: int) -> None:
    if not setup.is_dealt:
        raise FaultySetup("A setup with a gems goal is dealt from the seed, so leave out `pieces`.", "pieces")
    size, rows = len(setup.board), setup.things or ()
    if len(rows) != size:
        raise FaultySetup(f"A gems goal needs {size} rows of `things`, not {len(rows)}.", "things")
    for number, (row, tiles) in enumerate(zip(rows, setup.board, strict=True)):
        if fault := _fault_in_things(row, tiles):
            raise FaultySetup(f"Row {number} of the setup's things has {fault}.", f"things[{number}]")
    if bool(marked(rows, "keys")) != bool(marked(rows, "locks")):
        raise FaultySetup("The setup's things need both a key and a lock, or neither.", "things")
    if not setup.gem_percent and wanted > (present := len(setup.targets)):
        cause = f"The goal's gems are {wanted}, but the board has {present} and no piece brings one."
        raise FaultySetup(cause, "goal.gems")


def _fault_in_things(row: str, tiles: str) -> str:
    if len(row) != len(tiles):
        return f"{len(row)} squares, not {len(tiles)}"
    known = sorted(set("".join(LETTERS.values())))
    for col, (mark, tile) in enumerate(zip(row, tiles, strict=True)):
        if mark != EMPTY and mark not in known:
            return f"{mark!r}. A square is '.' or one of {', '.join(known)}"
        if mark != EMPTY and tile == EMPTY:
            return f"{mark!r} in column {col}, where the board is empty"
    return ""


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
