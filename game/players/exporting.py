"""Writes a player's export file."""

from typing import Any

import msgspec

from game import models
from game.players.export_file import Export, SavedRun, Settings
from game.store import log
from game.store.editions import edition_at
from game.store.seats import Seat
from game.store.snapshot import snapshot


def export_player(seat: Seat | None, settings: Settings | None) -> bytes:
    with snapshot():
        rows = list(
            models.Run.objects.filter(player_id=seat.player_id if seat else 0, seq__gt=0).order_by("id")
        )
        editions = {row.edition_id: edition_at(row.edition_id).spec for row in rows}
        return msgspec.json.encode(
            Export(settings=settings, editions=editions, runs=list(map(_saved_run, rows)))
        )


def _saved_command(entry: log.Entry) -> Any:
    """A `SavedCommand`, less the fields at its end that have their defaults."""
    fields: list[object] = [entry.command_id, entry.op, entry.ms, entry.at]
    marks = [bool(entry.made_practice), bool(entry.first_ending)]
    if entry.op == "place" or any(marks):
        fields += [entry.slot, entry.row, entry.col]
    return fields + marks if any(marks) else fields


def _saved_run(row: models.Run) -> SavedRun:
    commands = [_saved_command(entry) for entry in log.stream_entries(row.pk, row.seq)]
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
