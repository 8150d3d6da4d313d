"""Writes a player's export file."""

import threading
from typing import Any

import msgspec

from game import models
from game.players.background import alone, politely
from game.players.belongings import saved_belongings
from game.players.export_file import Export, SavedRun, Settings
from game.store import log
from game.store.editions import edition_at
from game.store.seats import find_seat
from game.store.snapshot import snapshot

_exporting = threading.Lock()


def export_player(token_hash: str, settings: Settings | None) -> bytes:
    with alone(_exporting, "export"), snapshot():
        seat = find_seat(token_hash)
        rows = list(
            models.Run.objects.filter(player_id=seat.player_id if seat else 0, seq__gt=0).order_by("id")
        )
        revisions = dict.fromkeys(row.edition_id for row in rows)
        editions = {revision: _encoded(edition_at(revision).spec) for revision in revisions}
        runs = [_encoded(_saved_run(row)) for row in rows]
        together = saved_belongings(seat.player_id if seat else 0)
    return msgspec.json.encode(Export(settings=settings, together=together, editions=editions, runs=runs))


def _encoded(value: object) -> Any:
    """Stands for the value when the file is encoded, in a fraction of the memory."""
    return msgspec.Raw(msgspec.json.encode(value))


def _saved_command(entry: log.Entry) -> Any:
    """A `SavedCommand`, less the fields at its end that have their defaults."""
    fields: list[object] = [entry.command_id, entry.op, entry.ms, entry.at]
    marks = [bool(entry.made_practice), bool(entry.first_ending)]
    if entry.op == "place" or any(marks):
        fields += [entry.slot, entry.row, entry.col]
    return fields + marks if any(marks) else fields


def _saved_run(row: models.Run) -> SavedRun:
    commands = [_saved_command(entry) for entry in politely(log.stream_entries(row.pk, row.seq))]
    return SavedRun(
        run=row.uuid,
        revision=row.edition_id,
        mode=row.mode,  # type: ignore[arg-type]
        seed=row.seed,
        commands=commands,
        practice=row.born_practice,
        forked_at=row.forked_at,
        created=row.created,
        touched=row.touched,
        ms=row.ms,
    )
