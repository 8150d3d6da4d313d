"""Replays a file's runs into a task's player, believing nothing in them that a replay can work out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game import clock
from game.players.transfer.export_file import SavedCommand, SavedRun
from game.players.transfer.problems import broken_log
from game.rules.record import Record
from game.rules.run import Run
from game.store import log
from game.store.database.steps import COMMANDS_PER_STEP, ROWS_PER_STEP
from game.store.records import add_records
from game.store.replay import BrokenLog, Replay
from game.store.summaries import Summary, insert_summaries, write_summaries
from game.store.tasks import HeldTask


def as_logged(commands: Iterable[SavedCommand]) -> Iterator[log.LoggedCommand]:
    for seq, saved in enumerate(commands, start=1):
        square = (saved.slot, saved.row, saved.col) if saved.op == "place" else (None, None, None)
        yield log.LoggedCommand(
            *(seq, saved.id, saved.op, *square, saved.ms, saved.at),
            made_practice=saved.made_practice,
            first_ending=saved.first_ending,
        )


class Stager:
    """Replays with no lock held, and writes a step's worth of rows at a time."""

    def __init__(self, task: HeldTask) -> None:
        self._task, self._now = task, clock.now()
        self._new_runs: list[tuple[Summary, int, int]] = []
        self._continued: list[Summary] = []
        self._commands: list[tuple[Summary, log.LoggedCommand]] = []
        self._checkpoints: list[tuple[Summary, int, Run]] = []
        self._records: dict[str, Record] = defaultdict(Record)
        # Apart from the records, where each union would copy all the seeds so far.
        self._finished: dict[str, set[int]] = defaultdict(set)
        self._clean: dict[str, set[int]] = defaultdict(set)

    def add(
        self,
        saved: SavedRun,
        what_it_is: Summary,
        commands: Iterable[log.LoggedCommand],
        forked: tuple[int, int],
    ) -> None:
        """`forked` is its `forked_at` and `forked_ms`. Raises Declined."""
        touched = min(saved.touched, self._now)
        replay = Replay(
            replace(what_it_is, born_practice=saved.practice, forked_at=forked[0], touched=touched)
        )
        summary = replay.summary
        summary.ms, replay.record = saved.ms, self._records[summary.slug]
        self._new_runs.append((summary, min(saved.created, self._now), forked[1]))
        try:
            for command in commands:
                if len(self._commands) >= COMMANDS_PER_STEP:
                    self._write()
                    self._continued.append(summary)
                self._commands.append((summary, replay.take(command)))
                if command.seq % log.CHECKPOINT_EVERY == 0:
                    self._checkpoints.append((summary, command.seq, replay.run))
        except BrokenLog as error:
            raise broken_log(saved.run, command, error) from None
        slug, record = summary.slug, replay.record
        self._finished[slug] |= record.finished
        self._clean[slug] |= record.clean
        self._records[slug] = replace(record, finished=frozenset(), clean=frozenset())
        if len(self._new_runs) >= ROWS_PER_STEP:
            self._write()

    def finish(self) -> None:
        self._write()
        records = {
            slug: replace(
                record, finished=frozenset(self._finished[slug]), clean=frozenset(self._clean[slug])
            )
            for slug, record in self._records.items()
        }
        add_records(self._task.player_id, records, self._task)

    def _write(self) -> None:
        with self._task.step():
            insert_summaries(self._new_runs)
            write_summaries(self._continued)
            log.append_commands([(summary.id, command) for summary, command in self._commands])
            log.save_checkpoints([(summary.id, seq, run) for summary, seq, run in self._checkpoints])
        for written in (self._new_runs, self._continued, self._commands, self._checkpoints):
            written.clear()
