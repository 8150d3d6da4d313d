"""Reads JSON of any length a piece at a time, in bounded memory."""

import codecs
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import IO, Any

import ijson
from django.utils.translation import gettext as _

from game.errors import Declined
from game.formats import figure
from game.limits import sizes

_CHUNK_BYTES = 16 * 1024
_LONGEST_VALUE_BYTES = 4 * 1024 * 1024
# The parser keeps every level that is open.
_DEEPEST_SKIPPED = 1_000

Event = tuple[str, Any]


@dataclass
class Budget:
    """How much may be read into memory, and what to say beyond it."""

    values: int
    characters: int
    problem: str


class JsonStream:
    """Each method takes the event that opens a value, and reads to that value's end. All raise Declined."""

    def __init__(self, file: IO[bytes], on_chunk: Callable[[], None]) -> None:
        self._events = chain.from_iterable(_events_by_chunk(file, on_chunk))

    def next(self) -> Event:
        return next(self._events)

    def expect_end(self) -> None:
        """The parser objects to anything after the first value."""
        next(self._events, None)

    def fields(self) -> Iterator[tuple[str, Event]]:
        """Within an object. The caller reads each value."""
        while (event := self.next())[0] != "end_map":
            yield event[1], self.next()

    def items(self) -> Iterator[Event]:
        """Within an array. The caller reads each value."""
        while (event := self.next())[0] != "end_array":
            yield event

    def short_row(self, event: Event, budget: Budget) -> Any:
        """Like `value`, but quick, and free of charge for the few plain values that a command has."""
        if event[0] != "start_array":
            return self.value(event, budget)
        row: list[Any] = []
        for kind, value in self._events:
            if kind == "end_array":
                break
            is_short = (
                kind == "number" or (kind == "string" and len(value) <= 32) or kind in ("null", "boolean")
            )
            row.append(value if is_short and len(row) < 9 else self.value((kind, value), budget))
        return row

    def value(self, event: Event, budget: Budget, depth: int = 0) -> Any:
        kind, value = event
        budget.values -= 1
        budget.characters -= len(value) if isinstance(value, str) else 1
        if budget.values < 0 or budget.characters < 0:
            raise Declined(budget.problem)
        if depth > sizes.JSON_DEPTH:
            raise _too_deep()
        if kind == "start_array":
            return [self.value(item, budget, depth + 1) for item in self.items()]
        if kind == "start_map":
            return {
                self.value(("string", key), budget): self.value(item, budget, depth + 1)
                for key, item in self.fields()
            }
        return value

    def skip(self, event: Event) -> None:
        depth = int(event[0].startswith("start"))
        while depth:
            kind = self.next()[0]
            depth += kind.startswith("start") - kind.startswith("end")
            if depth > _DEEPEST_SKIPPED:
                raise _too_deep()


def _too_deep() -> Declined:
    return Declined(_("That file is not a Block Fit export: it is nested too deeply."))


def _not_json(file: IO[bytes], on_chunk: Callable[[], None]) -> Declined:
    """The parser does not say where it stopped, so it reads again, and the last chunk line by line."""
    end, line, opening = file.tell(), 1, ""
    file.seek(0)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(file.read(_CHUNK_BYTES)))()
    file.seek(0)
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    with suppress(ijson.JSONError, ValueError):
        while file.tell() < end:
            text = decoder.decode(file.read(_CHUNK_BYTES))
            opening = opening or text.lstrip()[:1]
            if opening not in ("", "{"):
                return Declined(_("That file is not a Block Fit export: it is not a JSON file."))
            for part in filter(None, [text] if file.tell() < end else text.splitlines(keepends=True)):
                parser.send(part.encode())
                line += part.count("\n")
            events.clear()
            on_chunk()
    # Translators: a line of text in the file, and not one on the board.
    problem = _("That file is damaged, or was edited: its text cannot be read near line %(number)s.")
    return Declined(problem % {"number": figure(line)})


def _events_by_chunk(file: IO[bytes], on_chunk: Callable[[], None]) -> Iterator[list[Event]]:
    """Editors add BOMs and save again as UTF-16, so any Unicode will do."""
    file.seek(0)
    chunk, bytes_in_value = file.read(_CHUNK_BYTES), 0
    decoder = codecs.getincrementaldecoder(json.detect_encoding(chunk))()
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    is_empty = True
    try:
        while chunk:
            if text := decoder.decode(chunk):
                parser.send(text.encode())
            is_empty = is_empty and not text.strip()
            bytes_in_value = 0 if events else bytes_in_value + len(chunk)
            if bytes_in_value > _LONGEST_VALUE_BYTES:
                raise Declined(_("That file is not a Block Fit export: one of its values is far too long."))
            yield events
            events.clear()
            on_chunk()
            chunk = file.read(_CHUNK_BYTES)
    except UnicodeError:
        raise Declined(_("That file cannot be read: it is not Unicode text. Export it again.")) from None
    except (ijson.JSONError, ValueError):
        raise _not_json(file, on_chunk) from None
    try:
        parser.close()
    except (ijson.JSONError, ValueError):
        raise Declined(
            _("That file is empty.") if is_empty else _("That file is cut short. Export it again.")
        ) from None
    yield events
