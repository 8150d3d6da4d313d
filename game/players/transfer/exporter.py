"""Writes a player's export file."""

import threading
from typing import Any

import msgspec

from game import models
from game.players.transfer.background import alone, politely
from game.players.transfer.export_file import Export, SavedRun, Settings
from game.store import kinds, log
from game.store.editions import edition_at
from game.store.players import find_player
from game.store.snapshot import snapshot

_exporting = threading.Lock()


def export_player(token_hash: str, settings: Settings | None) -> bytes:
    with alone(_exporting, "export"), snapshot():
        player = find_player(token_hash)
        rows = list(models.Run.objects.filter(player_id=player.id if player else 0, seq__gt=0).order_by("id"))
        revisions = dict.fromkeys(row.revision for row in rows)
        editions = {revision: _encoded(edition_at(revision).spec) for revision in revisions}
        runs = [_encoded(_saved_run(row)) for row in rows]
        together: dict[str, Any] = {}
        for feature in kinds.features:
            together |= feature.export(player.id if player else 0)
    return msgspec.json.encode(Export(settings=settings, together=together, editions=editions, runs=runs))


def _encoded(value: object) -> Any:
    """Stands for the value when the file is encoded, in a fraction of the memory."""
    return msgspec.Raw(msgspec.json.encode(value))


def _saved_command(command: log.LoggedCommand) -> Any:
    """A `SavedCommand`, less the fields at its end that have their defaults."""
    fields: list[object] = [command.command_id, command.op, command.ms, command.at]
    marks = [bool(command.made_practice), bool(command.first_ending)]
    if command.op == "place" or any(marks):
        fields += [command.slot, command.row, command.col]
    return fields + marks if any(marks) else fields


def _saved_run(row: models.Run) -> SavedRun:
    commands = [_saved_command(command) for command in politely(log.stream_commands(row.pk, row.seq))]
    return SavedRun(
        run=row.uuid,
        revision=row.revision,
        mode=row.mode,  # type: ignore[arg-type]
        seed=row.seed,
        commands=commands,
        practice=row.born_practice,
        forked_at=row.forked_at,
        created=row.created,
        touched=row.touched,
        ms=row.ms,
    )
