"""A run: a position with its undo history, and the commands that change it."""

import threading
from enum import IntEnum
from typing import Literal, get_args

import msgspec
from cachetools import LRUCache, cached
from msgspec.structs import replace

from game.rules.board import board_rows
from game.rules.edition import Edition
from game.rules.position import Outcome, Placement, Position, ending_at, place, starting_position
from game.rules.setup import PuzzleOutcome, Setup
from game.rules.things import Things

UNDO_WINDOW = 200
_STRIDE = 16

Mode = Literal["standard", "zen", "hunt", "pure"]
Op = Literal["place", "undo", "redo", "hint", "restart"]
MODES: tuple[Mode, ...] = get_args(Mode)


class Solved(IntEnum):
    """A mark for a run on a setup. The higher is the better."""

    NO = 0
    YES = 1
    FIRST_TRY = 2


class Refused(Exception):
    """A command or message that changes nothing. `code` is part of the protocol."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Run(msgspec.Struct, frozen=True, gc=False):
    """Immutable, so a command that fails to commit leaves no trace.

    `line` holds the kept placements, starting from the position `base`. The first `cursor` of them
    lead to `position` and can be undone; the rest can be redone. Storing placements instead of
    positions keeps a live session to about 2 KB.
    """

    mode: Mode
    seed: int
    base: Position
    position: Position
    line: tuple[Placement, ...] = ()
    cursor: int = 0
    over: bool = False
    undos: int = 0
    hints: int = 0
    restarts: int = 0
    practice: bool = False
    started: bool = False
    """Whether it has ever had a placement."""
    race: bool = False
    """The stored name for a run that cannot be restarted. Read `may_restart`."""
    setup: Setup | None = None
    outcome: PuzzleOutcome = ""
    """Always "" without a goal."""
    rewound: bool = False
    """Whether it began by taking back moves that its mode does not let a player undo."""
    hands: int | msgspec.UnsetType = msgspec.UNSET
    """How long it lasts, if it is a match."""

    @property
    def may_restart(self) -> bool:
        return not self.race

    @property
    def has_goal(self) -> bool:
        """Without one, it goes on until no piece fits."""
        return self.setup is not None

    @property
    def counts_for_record(self) -> bool:
        """Bests, stars and finished seeds come from plain games alone."""
        return self.setup is None

    @property
    def assisted(self) -> bool:
        return self.undos > 0 or self.hints > 0

    @property
    def solved(self) -> Solved:
        """As it stands now. A restart makes a run practice, so it too ends the first try."""
        if self.outcome != "solved":
            return Solved.NO
        return Solved.YES if self.practice or self.assisted else Solved.FIRST_TRY

    @property
    def next_redo(self) -> Placement | None:
        return self.line[self.cursor] if self.cursor < len(self.line) else None


def start_run(
    edition: Edition,
    mode: Mode,
    seed: int,
    *,
    practice: bool = False,
    may_restart: bool = True,
    setup: Setup | None = None,
    rewound: bool = False,
    hands: int = 0,
) -> Run:
    start = starting_position(edition, seed, setup)
    over, outcome = ending_at(edition, setup, start)
    run = Run(mode, seed, start, start, over=over, outcome=outcome, setup=setup, hands=hands or msgspec.UNSET)
    return replace(run, practice=practice, race=bool(hands) or not may_restart, rewound=rewound)


def apply_command(
    edition: Edition, run: Run, op: Op, placement: Placement | None = None
) -> tuple[Run, Outcome | None]:
    """Returns the run after a command and, for place and redo, what the placement did. Raises Refused."""
    if run.mode == "pure" and op in ("undo", "redo", "hint"):
        raise Refused("not_allowed", "No hints mode has no undo, redo or hint.")
    if run.hands and op in ("undo", "redo"):
        raise Refused("not_allowed", "A match has no undo or redo.")
    # Help in a match may be heard of late, so the server goes by when it was had.
    if run.over and (op == "place" or (op == "hint" and not run.hands)):
        plain = "the match is over" if run.hands else "no piece fits"
        cause = f"the puzzle is {run.outcome}" if run.outcome else plain
        raise Refused("run_over", f"This run has ended: {cause}.")
    match op:
        case "place":
            return _place(edition, run, placement)
        case "redo":
            if run.next_redo is None:
                raise Refused("nothing_to_redo", "There is nothing to redo.")
            return _place(edition, run, run.next_redo)
        case "undo":
            return _undo(edition, run), None
        case "hint":
            return replace(run, hints=run.hints + 1), None
        case "restart":
            return _restart(edition, run), None


def public_state(edition: Edition, run: Run) -> dict[str, object]:
    """The `state` of the protocol."""
    position = run.position
    return {
        "board": board_rows(edition, position.board),
        "hand": list(position.hand),
        "drawn": position.drawn,
        "score": position.score,
        "streak": position.streak,
        "lines": position.lines,
        "placements": position.placements,
        "calm": position.calm,
        "targets": list(position.targets),
        **({} if position.grace is msgspec.UNSET else {"grace": position.grace}),
        **({} if position.things is msgspec.UNSET else {"things": _as_json(position.things)}),
        "over": run.over,
        "outcome": run.outcome,
        "practice": run.practice,
        "undoable": run.cursor,
        "redoable": len(run.line) - run.cursor,
        "undos": run.undos,
        "hints": run.hints,
        "restarts": run.restarts,
    }


def _as_json(things: Things) -> dict[str, object]:
    fields = msgspec.structs.asdict(things)
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields.items()}


def _place(edition: Edition, run: Run, placement: Placement | None) -> tuple[Run, Outcome]:
    outcome = place(edition, run.seed, run.position, placement, run.setup) if placement else None
    if placement is None or outcome is None:
        raise Refused("does_not_fit", "That piece does not fit there.")
    base, cursor = run.base, run.cursor + 1
    line = run.line if placement == run.next_redo else (*run.line[: run.cursor], placement)
    if len(line) > UNDO_WINDOW:
        base, line, cursor = _follow(edition, run.seed, run.setup, base, line[:1]), line[1:], cursor - 1
    position = outcome.position
    over, ending = ending_at(edition, run.setup, position, run.hands)
    return replace(
        run, base=base, position=position, line=line, cursor=cursor, over=over, outcome=ending, started=True
    ), outcome


def _undo(edition: Edition, run: Run) -> Run:
    if run.cursor == 0:
        raise Refused("nothing_to_undo", "There is nothing to undo.")
    cursor = run.cursor - 1
    position = _retrace(edition, run, cursor)
    return replace(run, position=position, cursor=cursor, over=False, outcome="", undos=run.undos + 1)


def _restart(edition: Edition, run: Run) -> Run:
    if not run.may_restart:
        raise Refused("not_allowed", "This run cannot be restarted.")
    again = start_run(edition, run.mode, run.seed, practice=True, setup=run.setup, rewound=run.rewound)
    return replace(again, undos=run.undos, hints=run.hints, restarts=run.restarts + 1, started=run.started)


def _retrace(edition: Edition, run: Run, count: int) -> Position:
    """The position after the first `count` kept placements.

    It goes by strides that end on round numbers of placements. Those stay the same as the undo window
    slides, so they are remembered, and an undo replays less than one of them however deep the run is.
    """
    position, done = run.base, 0
    while done < count:
        end = min(count, done + _STRIDE - position.placements % _STRIDE)
        position, done = _remembered_stride(edition, run.seed, run.setup, position, run.line[done:end]), end
    return position


@cached(LRUCache(8_192), key=lambda edition, *rest: (edition.revision, *rest), lock=threading.Lock())
def _remembered_stride(
    edition: Edition, seed: int, setup: Setup | None, start: Position, placements: tuple[Placement, ...]
) -> Position:
    return _follow(edition, seed, setup, start, placements)


def _follow(
    edition: Edition, seed: int, setup: Setup | None, position: Position, placements: tuple[Placement, ...]
) -> Position:
    for placement in placements:
        outcome = place(edition, seed, position, placement, setup)
        if outcome is None:
            raise ValueError(f"the kept placement {placement} is illegal")
        position = outcome.position
    return position
