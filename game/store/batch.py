"""One transaction of play. It reads all its runs at once, changes them in memory and writes them at once."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from msgspec.structs import replace

from game import clock, models
from game.rules.edition import Edition
from game.rules.position import Placement
from game.rules.record import note_placement
from game.rules.run import Mode, Op, Run, apply_command
from game.store import log, records
from game.store.head import Head, read_heads, write_heads
from game.store.live import sessions
from game.store.records import RecordKey, Standing
from game.store.results import note_result
from game.store.seats import Seat, lock_seats


@contextmanager
def committing(wanted: Collection[tuple[str, str]]) -> Iterator["Batch"]:
    """Takes pairs of a token's hash and a run's uuid. The cache hears nothing until after the commit."""
    with transaction.atomic():
        batch = Batch(wanted)
        yield batch
        batch.flush()
    batch.update_cache()


class Batch:
    def __init__(self, wanted: Collection[tuple[str, str]]) -> None:
        self.now = clock.now()
        self.seats = lock_seats({token_hash for token_hash, _ in wanted})
        keys = {(self.seats[token].player_id, uuid) for token, uuid in wanted if token in self.seats}
        self._heads = {(head.player_id, head.uuid): head for head in read_heads(list(keys))}
        self._standings = records.read_standings(list({_record_key(head) for head in self._heads.values()}))
        self._moved: dict[int, tuple[Seat, Head, Run]] = {}
        self._new_entries: list[tuple[int, log.Entry]] = []
        self._new_checkpoints: list[tuple[int, int, Run]] = []
        self._changed_heads: dict[int, Head] = {}
        self._changed_standings: dict[RecordKey, Standing] = {}
        self._last_chosen: dict[int, Head] = {}

    def head(self, seat: Seat, uuid: str) -> Head | None:
        """The player's run with this id, which must be among those wanted."""
        return self._heads.get((seat.player_id, uuid))

    def run(self, seat: Seat, head: Head) -> Run:
        moved = self._moved.get(head.id)
        return moved[2] if moved else sessions.load(seat.player_key, head)

    def standing(self, head: Head) -> Standing:
        key = _record_key(head)
        if key not in self._standings:
            self._standings |= records.read_standings([key])
        return self._standings[key]

    def entries(self, head: Head, after: int, until: int) -> list[log.Entry]:
        self.flush()
        return log.read_entries(head.id, after, until)

    def create(self, seat: Seat, uuid: str, edition: Edition, mode: Mode, seed: int, **more: object) -> Head:
        row = models.Run.objects.create(
            player_id=seat.player_id, uuid=uuid, edition_id=edition.revision, mode=mode, seed=seed, **more
        )
        head = self._heads[seat.player_id, uuid] = Head.of(row)
        return head

    def fork(self, seat: Seat, uuid: str, source: Head, seq: int) -> Head:
        newest = self.entries(source, seq - 1, seq)
        head = self.create(
            seat,
            uuid,
            source.edition,
            source.mode,
            source.seed,
            born_practice=True,
            practice=True,
            forked_at=seq,
            forked_ms=newest[0].ms if newest else 0,
        )
        if newest:
            log.copy_log(source.id, head.id, seq)
            run = log.run_after(head.edition, head.id, head.start(), seq)
            head.show(newest[0], run)
            self._note_moved(seat, head, run)
        return head

    def touch(self, head: Head, *, age: int | None = None, ms: int = 0) -> None:
        """Notes that the player chose or moved in this run `age` ms ago, and its total active time."""
        touched = 0 if age is None else self.now - age
        if age == 0:
            # The whole batch shares one time, so the later of two choices needs a nudge to come first.
            rival = self._last_chosen.get(head.player_id, head)
            touched = touched if rival is head else max(touched, rival.touched + 1)
            self._last_chosen[head.player_id] = head
        if touched > head.touched or ms > head.ms:
            head.touched, head.ms = max(head.touched, touched), max(head.ms, ms)
            self._changed_heads[head.id] = head

    def apply(
        self, seat: Seat, head: Head, command_id: str, op: Op, placement: Placement | None, ms: int
    ) -> Run:
        """Logs a command and returns the run after it, or raises Refused and changes nothing."""
        before = self.run(seat, head)
        run, outcome = apply_command(head.edition, before, op, placement)
        made_practice = first_ending = False
        if outcome:
            made_practice = not before.started and not before.practice and self._seed_was_played(head)
            run = replace(run, practice=True) if made_practice else run
            key, standing = _record_key(head), self.standing(head)
            record = note_placement(standing.record, run, outcome)
            grown = standing if record is standing.record else Standing(record, standing.finished)
            first_ending = run.over and not records.has_finished(key, run.seed)
            grown = records.add_first_ending(key, grown, run) if first_ending else grown
            if grown is not standing:
                self._standings[key] = self._changed_standings[key] = grown
        if outcome and head.kind:
            note_result(head, run, self.now, first_ending=first_ending)
        slot, row, col = (placement.slot, placement.row, placement.col) if placement else (None, None, None)
        entry = log.Entry(
            head.seq + 1,
            command_id,
            op,
            slot,
            row,
            col,
            ms=max(head.ms, ms),
            at=self.now,
            made_practice=made_practice,
            first_ending=first_ending,
        ).with_outcome(outcome)
        head.advance(entry, before, run, outcome)
        self._new_entries.append((head.id, entry))
        if entry.seq % log.CHECKPOINT_EVERY == 0:
            self._new_checkpoints.append((head.id, entry.seq, run))
        self._note_moved(seat, head, run)
        return run

    def flush(self) -> None:
        """Writes what has changed, so that a query in this transaction sees it."""
        log.append_entries(self._new_entries)
        log.save_checkpoints(self._new_checkpoints)
        write_heads(list(self._changed_heads.values()))
        records.write_standings(self._changed_standings)
        for written in (
            self._new_entries,
            self._new_checkpoints,
            self._changed_heads,
            self._changed_standings,
        ):
            written.clear()

    def update_cache(self) -> None:
        for seat, head, run in self._moved.values():
            sessions.remember(seat.player_key, head, run)

    def _note_moved(self, seat: Seat, head: Head, run: Run) -> None:
        self._moved[head.id] = (seat, head, run)
        self._changed_heads[head.id] = head

    def _seed_was_played(self, head: Head) -> bool:
        self.flush()
        same_deal = models.Run.objects.filter(
            player_id=head.player_id, seed=head.seed, edition__slug=head.edition.id
        )
        return same_deal.filter(started=True).exists()


def _record_key(head: Head) -> RecordKey:
    return (head.player_id, head.edition.id)
