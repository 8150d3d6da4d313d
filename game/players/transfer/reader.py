"""Checks a whole export file. Its commands and editions wait on disk, so its size costs no memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple, TypeVar

import msgspec
from django.utils.translation import gettext as _

from game.errors import Declined
from game.formats import counted, plural_lazy
from game.limits import sizes
from game.players.transfer.export_file import FORMAT, VERSION, SavedCommand, SavedRun, Settings
from game.players.transfer.json_stream import Budget, Event, JsonStream
from game.players.transfer.problems import InvalidExport
from game.rules.match import Match
from game.rules.setup import Setup
from game.store.database.steps import in_groups

_COMMANDS_PER_PART = 500
_CHARACTERS_PER_VALUE = 12
_RUN_FIELDS = frozenset(SavedRun.__struct_fields__)
_commands_decoder = msgspec.msgpack.Decoder(list[SavedCommand])

Part = tuple[int, int]
"""An offset and a length in the scratch file."""
Value = TypeVar("Value")


class RunInFile(NamedTuple):
    saved: SavedRun
    length: int
    parts: list[Part]
    setup: Part | None = None
    match: Part | None = None


@dataclass
class ExportInFile:
    scratch: IO[bytes]
    settings: Settings | None = None
    together: dict[str, Any] = field(default_factory=dict)
    editions: dict[str, Part] = field(default_factory=dict)
    runs: list[RunInFile] = field(default_factory=list)
    """Only those with a command."""

    def commands_of(self, run: RunInFile) -> Iterator[SavedCommand]:
        for part in run.parts:
            yield from _commands_decoder.decode(self._read(part))

    def edition(self, revision: str) -> object:
        return msgspec.msgpack.decode(self._read(self.editions[revision]))

    def setup_of(self, run: RunInFile) -> object:
        return msgspec.msgpack.decode(self._read(run.setup)) if run.setup else None

    def match_of(self, run: RunInFile) -> Match | None:
        return msgspec.msgpack.decode(self._read(run.match), type=Match) if run.match else None

    def keep(self, value: object) -> Part:
        return (self.scratch.tell(), self.scratch.write(msgspec.msgpack.encode(value)))

    def _read(self, part: Part) -> bytes:
        self.scratch.seek(part[0])
        return self.scratch.read(part[1])


def read_export(
    file: IO[bytes], scratch: IO[bytes], on_chunk: Callable[[], None] = lambda: None
) -> ExportInFile:
    """Raises Declined with the cause."""
    try:
        return _Reader(JsonStream(file, on_chunk), ExportInFile(scratch)).read()
    except InvalidExport:
        # Another program's file, or a newer one, is better named as such. Its label may come last.
        _Reader(JsonStream(file, on_chunk), ExportInFile(scratch)).check_label()
        raise


def _converted(value: object, kind: type[Value], path: str) -> Value:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise InvalidExport(path, error) from None


class _Reader:
    def __init__(self, stream: JsonStream, export: ExportInFile) -> None:
        self._stream, self._export = stream, export
        self._commands = self._editions = 0
        most = sizes.IMPORT_OTHER_VALUES
        problem = plural_lazy(
            "That file is over the limit of %(count)s value besides its games.",
            "That file is over the limit of %(count)s values besides its games.",
        )
        self._budget = Budget(most, most * _CHARACTERS_PER_VALUE, str(counted(problem, most)))

    def read(self) -> ExportInFile:
        others: dict[str, Any] = {}
        for name, event in self._top_fields():
            if name == "runs":
                self._read_runs(event)
            elif name == "editions":
                self._read_editions(event)
            others[name] = None if name in ("runs", "editions") else self._stream.value(event, self._budget)
            self._stream.value(("string", name), self._budget)
        self._check(others)
        for required in ("editions", "runs"):
            if required not in others:
                raise InvalidExport("$", missing=required)
        if others.get("settings") is not None:
            self._export.settings = _converted(others["settings"], Settings, "$.settings")
        self._export.together = _converted(others.get("together", {}), dict[str, Any], "$.together")
        return self._export

    def check_label(self) -> None:
        label = {}
        for name, event in self._top_fields():
            if name in ("format", "version"):
                label[name] = self._stream.value(event, self._budget)
            else:
                self._stream.skip(event)
        self._check(label)

    def _top_fields(self) -> Iterator[tuple[str, Event]]:
        if self._stream.next()[0] != "start_map":
            raise Declined(_("That file is not a Block Fit export."))
        yield from self._stream.fields()
        self._stream.expect_end()

    def _check(self, fields: dict[str, Any]) -> None:
        version = fields.get("version")
        if fields.get("format") != FORMAT or type(version) is not int or version < 1:
            raise Declined(_("That file is not a Block Fit export."))
        if version > VERSION:
            problem = _(
                "That file has a newer format than this server's version %(version)s. Update the server."
            )
            raise Declined(problem % {"version": VERSION})

    def _read_editions(self, opening: Event) -> None:
        _expect(opening, "start_map", "$.editions")
        most, editions = sizes.EDITION_CHARACTERS, self._export.editions
        too_long = plural_lazy(
            "That file has an edition over the limit of %(count)s character.",
            "That file has an edition over the limit of %(count)s characters.",
        )
        for revision, event in self._stream.fields():
            self._editions += 1
            if self._editions > sizes.REVISIONS_PER_PLAYER:
                problem = plural_lazy(
                    "That file is over the limit of %(count)s edition.",
                    "That file is over the limit of %(count)s editions.",
                )
                raise Declined(counted(problem, sizes.REVISIONS_PER_PLAYER))
            rules = self._stream.value(event, Budget(most // 2, most, str(counted(too_long, most))))
            editions[self._stream.value(("string", revision), self._budget)] = self._export.keep(rules)

    def _read_runs(self, opening: Event) -> None:
        _expect(opening, "start_array", "$.runs")
        for index, event in enumerate(self._stream.items()):
            if max(index, len(self._export.runs)) >= sizes.RUNS_PER_PLAYER:
                problem = plural_lazy(
                    "That file is over the limit of %(count)s game.",
                    "That file is over the limit of %(count)s games.",
                )
                raise Declined(counted(problem, sizes.RUNS_PER_PLAYER))
            run = self._read_run(event, f"$.runs[{index}]")
            if run.length:
                self._export.runs.append(run)

    def _read_run(self, opening: Event, path: str) -> RunInFile:
        _expect(opening, "start_map", path)
        fields, log, setup, match = {}, None, None, None
        for name, event in self._stream.fields():
            if name == "commands":
                log = self._read_commands(event, f"{path}.commands")
            elif name == "setup":
                setup = self._read_part(event, Setup, f"{path}.setup")
            elif name == "match":
                match = self._read_part(event, Match, f"{path}.match")
            elif name in _RUN_FIELDS:
                is_plain = not event[0].startswith("start")
                fields[name] = event[1] if is_plain else self._stream.value(event, self._budget)
            else:
                self._stream.skip(event)
        if log is None:
            raise InvalidExport(path, missing="commands")
        return RunInFile(_converted(fields, SavedRun, path), *log, setup, match)

    def _read_part(self, opening: Event, kind: type, path: str) -> Part | None:
        most = sizes.MESSAGE_BYTES
        value = self._stream.value(opening, Budget(most // 2, most, str(InvalidExport(path))))
        return None if value is None else self._export.keep(_converted(value, kind, path))

    def _read_commands(self, opening: Event, path: str) -> tuple[int, list[Part]]:
        _expect(opening, "start_array", path)
        length, parts, stream = 0, [], self._stream
        for rows in in_groups(
            (stream.short_row(event, self._budget) for event in stream.items()), _COMMANDS_PER_PART
        ):
            try:
                parts.append(self._export.keep(msgspec.convert(rows, list[SavedCommand])))
            except msgspec.ValidationError:
                for index, row in enumerate(rows, start=length):
                    _converted(row, SavedCommand, f"{path}[{index}]")
            length, self._commands = length + len(rows), self._commands + len(rows)
            if length > sizes.COMMANDS_PER_RUN:
                problem = plural_lazy(
                    "That file has a game that is over the limit of %(count)s move.",
                    "That file has a game that is over the limit of %(count)s moves.",
                )
                raise Declined(counted(problem, sizes.COMMANDS_PER_RUN))
            if self._commands > sizes.COMMANDS_PER_PLAYER:
                problem = plural_lazy(
                    "That file is over the limit of %(count)s move.",
                    "That file is over the limit of %(count)s moves.",
                )
                raise Declined(counted(problem, sizes.COMMANDS_PER_PLAYER))
        return length, parts


def _expect(event: Event, kind: str, path: str) -> None:
    if event[0] != kind:
        raise InvalidExport(path)
