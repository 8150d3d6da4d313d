"""The append-only log of a run, and the checkpoints that keep opening one cheap."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import attrgetter

import msgspec
from msgspec.structs import astuple, replace

from game import models
from game.rules.edition import Edition
from game.rules.position import Outcome, Placement
from game.rules.run import Op, Run, apply_command
from game.store.database import sql

CHECKPOINT_EVERY = 100
CHECKPOINT_FORMAT = 1
_PAGE = 2_000
_DECIDED, _SQUARE = ("command_id", "op", "made_practice", "first_ending"), ("slot", "row", "col")
_what_was_done = attrgetter(*_DECIDED, *_SQUARE)


class LoggedCommand(msgspec.Struct, frozen=True, gc=False):
    """A row of the log, less its run. `models.Command` explains the fields."""

    seq: int
    command_id: str
    op: Op
    slot: int | None = None
    row: int | None = None
    col: int | None = None
    ms: int = 0
    at: int = 0
    piece: str = ""
    points: int = 0
    lines: int = 0
    dealt: str = ""
    made_practice: bool = False
    first_ending: bool = False

    @property
    def placement(self) -> Placement | None:
        if self.slot is None or self.row is None or self.col is None:
            return None
        return Placement(self.slot, self.row, self.col)

    def is_same_as(self, other: "LoggedCommand") -> bool:
        """Whenever it was made."""
        return _what_was_done(self) == _what_was_done(other)

    def with_outcome(self, outcome: Outcome | None) -> "LoggedCommand":
        if outcome is None:
            return self
        dealt = " ".join(outcome.dealt)
        return replace(self, piece=outcome.piece, points=outcome.points, lines=outcome.lines, dealt=dealt)


_COLUMNS = sql.column_list(LoggedCommand.__struct_fields__)


def replay_command(edition: Edition, run: Run, command: LoggedCommand) -> tuple[Run, Outcome | None]:
    if command.made_practice:
        run = replace(run, practice=True)
    return apply_command(edition, run, command.op, command.placement)


def append_commands(commands: Sequence[tuple[int, LoggedCommand]]) -> None:
    """Takes each command with its run's row id."""
    rows = [(run_id, *astuple(command)) for run_id, command in commands]
    sql.with_rows(f"INSERT INTO game_command (run_id,{_COLUMNS}) VALUES {{rows}}", rows)


def read_commands(run_id: int, after: int, until: int) -> list[LoggedCommand]:
    statement = f"SELECT {_COLUMNS} FROM game_command WHERE run_id=%s AND seq>%s AND seq<=%s ORDER BY seq"
    return [LoggedCommand(*row) for row in sql.fetch(statement, (run_id, after, until))]


def stream_commands(run_id: int, until: int) -> Iterator[LoggedCommand]:
    for after in range(0, until, _PAGE):
        yield from read_commands(run_id, after, min(after + _PAGE, until))


def first_difference(one_id: int, other_id: int) -> int | None:
    """The first `seq` that both runs have, and where their commands differ."""
    seq: int | None = sql.fetch(_first_difference("%s", "%s"), (one_id, other_id))[0][0]
    return seq


def without_differences(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those pairs of runs in which one log is the start of the other."""
    difference = _first_difference("pair.column1", "pair.column2")
    return sql.with_rows(
        f"SELECT column1,column2 FROM (VALUES {{rows}}) AS pair WHERE ({difference}) IS NULL", pairs
    )


def _first_difference(one_id: str, other_id: str) -> str:
    same = [f'one."{name}"=other."{name}"' for name in _DECIDED]
    same += [f'coalesce(one."{name}",-1)=coalesce(other."{name}",-1)' for name in _SQUARE]
    return (
        "SELECT min(one.seq) FROM game_command AS one JOIN game_command AS other ON other.seq=one.seq "
        f"WHERE one.run_id={one_id} AND other.run_id={other_id} AND NOT ({' AND '.join(same)})"
    )


def save_checkpoints(checkpoints: Sequence[tuple[int, int, Run]]) -> None:
    """Takes each run with its row id and seq."""
    rows = [
        (run_id, seq, CHECKPOINT_FORMAT, msgspec.json.encode(run).decode())
        for run_id, seq, run in checkpoints
    ]
    sql.with_rows("INSERT INTO game_checkpoint (run_id,seq,format,state) VALUES {rows}", rows)


def copy_log(source_id: int, target_id: int, after: int, until: int) -> None:
    for table, columns in (("game_command", _COLUMNS), ("game_checkpoint", "seq,format,state")):
        sql.execute(
            f"INSERT INTO {table} (run_id,{columns}) "
            f"SELECT %s,{columns} FROM {table} WHERE run_id=%s AND seq>%s AND seq<=%s",
            (target_id, source_id, after, until),
        )


def run_after(edition: Edition, run_id: int, start: Run, seq: int) -> Run:
    """The run after `seq` commands, from the nearest checkpoint."""
    after, run = _nearest_checkpoint(run_id, start, seq)
    for command in read_commands(run_id, after, seq):
        run, _ = replay_command(edition, run, command)
    return run


def _nearest_checkpoint(run_id: int, start: Run, seq: int) -> tuple[int, Run]:
    if seq < CHECKPOINT_EVERY:
        return 0, start
    usable = models.Checkpoint.objects.filter(run_id=run_id, seq__lte=seq, format=CHECKPOINT_FORMAT)
    for checkpoint_seq, state in usable.order_by("-seq").values_list("seq", "state")[:2]:
        with suppress(msgspec.DecodeError):
            return checkpoint_seq, read_checkpoint(state, start)
    return 0, start


def read_checkpoint(state: str, start: Run) -> Run:
    run = msgspec.json.decode(state, type=Run)
    # A fork's first checkpoints were made by the run it came from.
    return replace(run, practice=run.practice or start.practice, race=start.race, rewound=start.rewound)
