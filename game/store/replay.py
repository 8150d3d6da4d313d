"""Works out a run's summary and record from nothing but its log."""

from typing import get_args

from msgspec.structs import replace

from game.rules.record import Record, note_ending, note_placement
from game.rules.run import Op, Refused
from game.store.log import LoggedCommand, replay_command
from game.store.summaries import Summary

_OPS = get_args(Op)


class BrokenLog(ValueError):
    """A log does not replay. The message names the command and the cause."""


class Replay:
    def __init__(self, run: Summary) -> None:
        """Takes only what the run is from `run`, and none of its summary."""
        self.summary = Summary(
            run.id,
            run.player_id,
            run.uuid,
            run.revision,
            run.mode,
            run.seed,
            kind=run.kind,
            setup=run.setup,
            setup_id=run.setup_id,
            level=run.level,
            first_tries=run.first_tries,
            match=run.match,
            born_practice=bool(run.born_practice),
            forked_at=run.forked_at,
            rewound=bool(run.rewound),
            heard=run.heard,
            touched=run.touched,
            practice=bool(run.born_practice),
        )
        self.run = self.summary.start()
        self.record = Record()
        self._edition = run.edition

    def take(self, command: LoggedCommand) -> LoggedCommand:
        """Applies the next command, and returns it with what its placement really did."""
        before = self.run
        if command.seq != self.summary.seq + 1:
            raise BrokenLog(f"command {self.summary.seq + 1} is missing")
        if command.op not in _OPS:
            raise BrokenLog(f"command {command.seq} has the unknown op {command.op!r}")
        if command.made_practice and command.op not in ("place", "redo"):
            raise BrokenLog(f"command {command.seq} makes the run practice, but is not a placement")
        try:
            self.run, outcome = replay_command(self._edition, before, command)
        except Refused as refusal:
            raise BrokenLog(
                f"command {command.seq} ({command.op}) breaks the rules: {refusal.message}"
            ) from None
        if outcome:
            self.record = note_placement(self._edition, self.record, self.run, outcome)
        if outcome and self.run.over:
            self.record = note_ending(self._edition, self.record, self.run, first=bool(command.first_ending))
        self.summary.advance(command, before, self.run, outcome)
        return (
            command.with_outcome(outcome)
            if outcome
            else replace(command, piece="", points=0, lines=0, dealt="")
        )
