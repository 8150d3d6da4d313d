"""Writes a player's export file a piece at a time, so that its size costs no memory."""

import gzip
import threading
from collections.abc import Iterator
from contextlib import ExitStack, nullcontext
from typing import IO, Any

import msgspec
from django.utils.translation import gettext as _

from game import models
from game.caller import Caller
from game.errors import Declined
from game.limits.transfers import transfer_turn
from game.players.transfer.export_file import FORMAT, VERSION, Settings
from game.store import kinds, log
from game.store.database.snapshot import snapshot
from game.store.database.steps import in_groups
from game.store.editions import edition_at
from game.store.matches import read_match
from game.store.players import find_player_now, when_free
from game.store.scratch import ScratchFile

_encode = msgspec.json.encode


def export_player(
    caller: Caller, browser: Settings | None, hung_up: threading.Event, *, gzipped: bool
) -> IO[bytes]:
    """Returns a temporary file, so that a slow download holds no snapshot. The caller closes it."""
    with transfer_turn(caller), ExitStack() as on_failure:
        file = on_failure.enter_context(ScratchFile())

        def write() -> None:
            with snapshot():
                player = find_player_now(caller.token_hash)
                with gzip.GzipFile("", "wb", 3, file) if gzipped else nullcontext(file) as output:
                    for piece in _pieces(player.id if player else 0, browser):
                        if hung_up.is_set():
                            raise Declined(_("The export was stopped. Try again."))
                        output.write(piece)

        when_free(write)
        on_failure.pop_all()
        return file


def _pieces(player_id: int, browser: Settings | None) -> Iterator[bytes]:
    runs = models.Run.objects.filter(player_id=player_id, seq__gt=0).order_by("id")
    together: dict[str, Any] = {}
    for feature in kinds.features:
        together |= feature.export(player_id)
    yield _encode({"format": FORMAT, "version": VERSION, "settings": browser, "together": together})[:-1]
    yield b',"editions":{'
    for number, revision in enumerate(dict.fromkeys(runs.values_list("edition_id", flat=True))):
        yield b"," * bool(number) + _encode({revision: edition_at(revision).rules})[1:-1]
    yield b'},"runs":['
    separator = b""
    for some in in_groups(list(runs.values_list("pk", flat=True))):
        for row in list(models.Run.objects.filter(pk__in=some).order_by("id")):
            yield separator
            yield from _run_pieces(row)
            separator = b","
    yield b"]}"


def _run_pieces(row: models.Run) -> Iterator[bytes]:
    yield _encode({"run": row.uuid, "revision": row.revision, "mode": row.mode, "seed": row.seed})[:-1]
    if row.setup:
        yield b',"setup":' + row.setup.encode()
    if row.match:
        yield b',"match":' + _encode(read_match(row.match).as_sent)
    if row.level:
        yield b"," + _encode({"level": row.level, "first_tries": row.first_tries})[1:-1]
    yield b',"commands":['
    for number, commands in enumerate(in_groups(log.stream_commands(row.pk, row.seq), 500)):
        yield b"," * bool(number) + _encode([_saved_command(command) for command in commands])[1:-1]
    rest = {name: getattr(row, name) for name in ("forked_at", "rewound", "created", "touched", "ms")}
    yield b"]," + _encode({"practice": row.born_practice} | rest)[1:]


def _saved_command(command: log.LoggedCommand) -> list[object]:
    """A `SavedCommand`, less the fields at its end that have their defaults."""
    fields: list[object] = [command.command_id, command.op, command.ms, command.at]
    marks = [bool(command.made_practice), bool(command.first_ending)]
    if command.op == "place" or any(marks):
        fields += [command.slot, command.row, command.col]
    return fields + marks if any(marks) else fields
