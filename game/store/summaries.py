"""A run's row as play needs it: what the run is, and the summary of its log so far."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import astuple

from game import models
from game.rules.edition import Edition
from game.rules.position import Outcome
from game.rules.run import Mode, Run, start_run
from game.rules.stars import stars_of
from game.store.database import sql
from game.store.editions import edition_at, slug_at
from game.store.kinds import kind_named
from game.store.log import LoggedCommand
from game.store.matches import hands_in
from game.store.setups import read_setup


class Summary(msgspec.Struct, gc=False):
    """`models.Run` explains the fields."""

    id: int
    player_id: int
    uuid: str
    revision: str
    mode: Mode
    seed: int
    kind: str = ""
    setup: str = ""
    setup_id: str = ""
    level: int = 0
    first_tries: int = 0
    match: str = ""
    born_practice: bool = False
    forked_at: int = 0
    rewound: bool = False
    heard: int = 0
    touched: int = 0
    ms: int = 0
    seq: int = 0
    last: str = ""
    score: int = 0
    placements: int = 0
    reach: int = 0
    started: bool = False
    over: bool = False
    practice: bool = False
    assisted: bool = False
    placed: int = 0
    clears: str = ""
    longest_streak: int = 0
    solved: int = 0

    @classmethod
    def of(cls, row: models.Run) -> "Summary":
        return cls(*(getattr(row, name) for name in _COLUMNS))

    @property
    def edition(self) -> Edition:
        return edition_at(self.revision)

    @property
    def slug(self) -> str:
        """Its edition's id, without the cost of building the edition."""
        return slug_at(self.revision)

    @property
    def has_goal(self) -> bool:
        return bool(self.setup)

    def start(self) -> Run:
        may_restart = kind_named(self.kind).may_restart
        return start_run(
            self.edition,
            self.mode,
            self.seed,
            practice=bool(self.born_practice),
            may_restart=may_restart,
            setup=read_setup(self.setup),
            rewound=bool(self.rewound),
            hands=hands_in(self.match),
        )

    def advance(self, command: LoggedCommand, before: Run, after: Run, outcome: Outcome | None) -> None:
        """Brings the summary up to date with one more command of the log."""
        self.show(command, after)
        # Making an undone placement again is not another placement.
        if (
            outcome
            and command.op == "place"
            and command.placement != before.next_redo
            and command.seq > self.forked_at
        ):
            self.placed += 1
            self.longest_streak = max(self.longest_streak, after.position.streak)
            if outcome.lines:
                counts = clear_counts(self.clears)
                counts += [0] * (outcome.lines - len(counts))
                counts[outcome.lines - 1] += 1
                self.clears = " ".join(map(str, counts))

    def show(self, command: LoggedCommand, run: Run) -> None:
        """Sets the part of the summary that describes where the run stands after `command`."""
        self.seq, self.last, self.ms = command.seq, command.command_id, max(self.ms, command.ms)
        self.score, self.placements = run.position.score, run.position.placements
        self.started, self.over, self.practice, self.assisted = (
            run.started,
            run.over,
            run.practice,
            run.assisted,
        )
        # What a fork copied and went past belongs to its source.
        if command.seq >= self.forked_at:
            self.reach = max(self.reach, self.placements)
            if run.outcome:
                self.solved = max(self.solved, stars_of(run) or run.solved.value)


# The column has its released name, though it holds a revision.
_COLUMNS = ["edition_id" if name == "revision" else name for name in Summary.__struct_fields__]
SUMMARY_FIELDS = Summary.__struct_fields__[Summary.__struct_fields__.index("seq") :]
_WRITTEN = ("heard", "touched", "ms", *SUMMARY_FIELDS)
_UPDATE = (
    "UPDATE game_run SET "
    + ",".join(f'"{name}"=fresh.column{number}' for number, name in enumerate(_WRITTEN, start=2))
    + " FROM (VALUES {rows}) AS fresh WHERE id=fresh.column1"
)


def selecting_summaries(*more: str) -> str:
    """A statement for pairs of a player's row id and a run's uuid. Further columns can name the `run`."""
    return (
        f"SELECT {','.join([sql.column_list(_COLUMNS, 'run'), *more])} FROM (VALUES {{rows}}) AS wanted "
        "JOIN game_run AS run ON run.player_id=wanted.column1 AND run.uuid=wanted.column2"
    )


def clear_counts(clears: str) -> list[int]:
    return [int(count) for count in clears.split()]


def read_summaries(wanted: Sequence[tuple[int, str]]) -> list[Summary]:
    """Takes pairs of a player's row id and a run's uuid."""
    return [Summary(*row) for row in sql.with_rows(selecting_summaries(), wanted)]


def insert_summaries(runs: Sequence[tuple[Summary, int, int]]) -> None:
    """Takes each new run with its `created` and `forked_ms`, and gives it its id."""
    rows = [(*astuple(summary)[1:], *more) for summary, *more in runs]
    columns = sql.column_list([*_COLUMNS[1:], "created", "forked_ms"])
    sql.with_rows(f"INSERT INTO game_run ({columns}) VALUES {{rows}}", rows)
    by_key = {(summary.player_id, summary.uuid): summary for summary, _, _ in runs}
    for stored in read_summaries(list(by_key)):
        by_key[stored.player_id, stored.uuid].id = stored.id


def write_summaries(summaries: Sequence[Summary]) -> None:
    sql.with_rows(
        _UPDATE, [(summary.id, *[getattr(summary, name) for name in _WRITTEN]) for summary in summaries]
    )
