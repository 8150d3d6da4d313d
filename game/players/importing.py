"""Imports an export file, believing nothing in it that a replay can work out.

Runs are replayed into a player that no device points to, in small transactions that do not hold up
play. One short transaction then merges that player into the real one, so an import is all or nothing.
"""

import threading
import time
from collections import defaultdict

from django.db import transaction

from game import clock, models
from game.players.devices import locked_seat
from game.players.errors import Declined
from game.players.export_file import Export, SavedRun
from game.players.merging import merge_progress
from game.rules.edition_file import EditionError, edition_from
from game.rules.record import Record, merge_records
from game.rules.run import Run
from game.store import log
from game.store.editions import store_edition
from game.store.head import Head, write_heads
from game.store.records import add_records
from game.store.replay import BrokenLog, Replay

_ENTRIES_PER_COMMIT = 1_000
_one_at_a_time = threading.Lock()


def import_export(export: Export, token_hash: str, label: str, address: str) -> int:
    """Returns how many runs were new or longer. Raises Declined with the cause."""
    runs = [run for run in export.runs if run.commands]
    if len({run.run.lower() for run in runs}) < len(runs):
        raise Declined("That file holds two runs with the same id.")
    with _one_at_a_time:
        revisions = _store_editions(export, runs)
        staging = models.Player.objects.create()
        try:
            records: dict[str, Record] = defaultdict(Record)
            for run in runs:
                replay = _stage_run(staging.pk, run, revisions[run.revision])
                slug = replay.head.edition.id
                records[slug] = merge_records(records[slug], replay.record)
            with transaction.atomic():
                add_records(staging.pk, records)
                return merge_progress(staging.pk, locked_seat(token_hash, label, address).player_id)
        finally:
            staging.delete()


def _store_editions(export: Export, runs: list[SavedRun]) -> dict[str, str]:
    """For each revision that the file names, the revision that its rules really have."""
    editions = {}
    for run in runs:
        if run.revision not in export.editions:
            raise Declined(f"Run {run.run} needs an edition that is not in the file.")
        if run.revision not in editions:
            try:
                editions[run.revision] = edition_from(export.editions[run.revision])
            except (EditionError, UnicodeError) as error:
                raise Declined(f"The edition of run {run.run} is faulty: {error}.") from None
    for edition in editions.values():
        store_edition(edition, imported=True)
    return {named: edition.revision for named, edition in editions.items()}


def _stage_run(player_id: int, saved: SavedRun, revision: str) -> Replay:
    now = clock.now()
    forked_at = min(saved.forked_at, len(saved.commands))
    row = models.Run.objects.create(
        player_id=player_id,
        uuid=saved.run.lower(),
        edition_id=revision,
        mode=saved.mode,
        seed=saved.seed,
        born_practice=saved.practice,
        forked_at=forked_at,
        forked_ms=saved.commands[forked_at - 1].ms if forked_at else 0,
        created=min(saved.created, now),
        touched=min(saved.touched, now),
    )
    replay = Replay(Head.of(row))
    for start in range(0, len(saved.commands), _ENTRIES_PER_COMMIT):
        try:
            entries, checkpoints = _replay_part(replay, saved, start)
        except BrokenLog as error:
            raise Declined(f"The log of run {saved.run} does not replay: {error}") from None
        replay.head.ms = max(replay.head.ms, saved.ms)
        with transaction.atomic():
            log.append_entries(entries)
            log.save_checkpoints(checkpoints)
            write_heads([replay.head])
    return replay


def _replay_part(
    replay: Replay, saved: SavedRun, start: int
) -> tuple[list[tuple[int, log.Entry]], list[tuple[int, int, Run]]]:
    entries, checkpoints = [], []
    for seq, command in enumerate(saved.commands[start : start + _ENTRIES_PER_COMMIT], start=start + 1):
        slot, row, col = (
            (command.slot, command.row, command.col) if command.op == "place" else (None, None, None)
        )
        entry = log.Entry(
            *(seq, command.id, command.op, slot, row, col, command.ms, command.at),
            made_practice=command.made_practice,
            first_ending=command.first_ending,
        )
        entries.append((replay.head.id, replay.take(entry)))
        if seq % log.CHECKPOINT_EVERY == 0:
            checkpoints.append((replay.head.id, seq, replay.run))
            time.sleep(0.001)  # Lets the threads that serve moves have the interpreter.
    return entries, checkpoints
