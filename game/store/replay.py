"""Works out a run's summary and record from nothing but its log."""

from typing import get_args

from msgspec.structs import replace

from game.rules.record import Record, note_ending, note_placement
from game.rules.run import Op, Refused
from game.store.head import Head
from game.store.log import Entry, replay_entry

_OPS = get_args(Op)


class BrokenLog(ValueError):
    """A log does not replay. The message names the command and the cause."""


class Replay:
    def __init__(self, run: Head) -> None:
        """Takes only what the run is from `run`, and none of its summary."""
        self.head = Head(
            run.id,
            run.player_id,
            run.uuid,
            run.edition_id,
            run.mode,
            run.seed,
            kind=run.kind,
            born_practice=bool(run.born_practice),
            forked_at=run.forked_at,
            touched=run.touched,
            practice=bool(run.born_practice),
        )
        self.run = self.head.start()
        self.record = Record()

    def take(self, entry: Entry) -> Entry:
        """Applies the next entry, and returns it with what its placement really did."""
        before = self.run
        if entry.seq != self.head.seq + 1:
            raise BrokenLog(f"command {self.head.seq + 1} is missing")
        if entry.op not in _OPS:
            raise BrokenLog(f"command {entry.seq} has the unknown op {entry.op!r}")
        if entry.made_practice and (before.started or entry.op != "place"):
            raise BrokenLog(f"command {entry.seq} makes the run practice, but is not its first placement")
        try:
            self.run, outcome = replay_entry(self.head.edition, before, entry)
        except Refused as refusal:
            raise BrokenLog(f"command {entry.seq} ({entry.op}) breaks the rules: {refusal.message}") from None
        if outcome:
            self.record = note_placement(self.record, self.run, outcome)
        if outcome and self.run.over:
            self.record = note_ending(self.record, self.run, first=bool(entry.first_ending))
        self.head.advance(entry, before, self.run, outcome)
        return replace(entry, piece="", points=0, lines=0, dealt="").with_outcome(outcome)
