"""The layout that stage and world files share: `key: value` lines, and grids of letters under a heading."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from game.rules.board import EMPTY

_ENTRY = re.compile(r"([^:]*):(.*)")


class FaultyFile(ValueError):
    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


class Line(NamedTuple):
    number: int
    text: str


class TextFile:
    def __init__(self, path: Path, keys: Collection[str], headings: Collection[str]) -> None:
        self.path = path
        self.entries: dict[str, Line] = {}
        self.rows: dict[str, list[Line]] = {}
        heading = None
        for number, text in self._lines():
            if entry := _ENTRY.fullmatch(text):
                if "#" in text:
                    raise self.fault(number, 'a "#" starts a comment, which needs a line of its own.')
                key = " ".join(entry[1].lower().replace("_", " ").replace("-", " ").split())
                self._add(key, Line(number, entry[2].strip()), [*keys, *headings])
                heading = key if key in headings else None
                if heading and self.entries[key].text:
                    raise self.fault(number, f'the rows start on the line after "{key}:".')
            elif heading:
                self.rows.setdefault(heading, []).append(Line(number, text.replace(" ", "").upper()))
            else:
                raise self.fault(number, 'write "key: value", or put a heading such as "picture:" above.')

    def fault(self, line: int | None, cause: str) -> FaultyFile:
        return FaultyFile(self.path, line, cause)

    def entry(self, key: str) -> Line:
        if key not in self.entries:
            raise self.fault(None, f'it needs a line that starts with "{key}:".')
        return self.entries[key]

    def text(self, key: str, longest: int) -> str:
        line, text = self.entry(key)
        if not 0 < len(text) <= longest:
            raise self.fault(line, f'"{key}" must have 1 to {longest} characters.')
        return text

    def choice(self, key: str, choices: Collection[str]) -> str:
        line, text = self.entry(key)
        if text.lower() not in choices:
            raise self.fault(line, f'"{key}" is "{text}", but must be one of: {", ".join(choices)}.')
        return text.lower()

    def number(self, key: str, least: int, most: int, unit: str) -> int:
        """The unit may follow the number."""
        line, text = self.entry(key)
        digits = re.fullmatch(rf"(\d{{1,9}}) ?(?:{unit})?", text.lower())
        if not digits or not least <= int(digits[1]) <= most:
            raise self.fault(line, f'"{key}" is "{text}", but must be a whole number from {least} to {most}.')
        return int(digits[1])

    def grid(self, heading: str, size: int, letters: Mapping[str, object]) -> list[Line]:
        start, rows = self.entry(heading).number, self.rows.get(heading, [])
        for line, row in rows:
            for column, letter in enumerate(row, 1):
                if letter != EMPTY and letter not in letters:
                    known = " ".join(letters)
                    raise self.fault(line, f'"{letter}" in column {column} is not a dot or one of: {known}.')
            if len(row) != size:
                raise self.fault(line, f"this row needs {size} squares, but has {len(row)}.")
        if len(rows) != size:
            line = rows[size].number if len(rows) > size else start
            raise self.fault(line, f'"{heading}" needs {size} rows, but has {len(rows)}.')
        return rows

    def _add(self, key: str, line: Line, known: list[str]) -> None:
        if key not in known:
            raise self.fault(line.number, f'"{key}" is not one of: {", ".join(known)}.')
        if key in self.entries:
            raise self.fault(line.number, f'"{key}" is already on line {self.entries[key].number}.')
        self.entries[key] = line

    def _lines(self) -> list[Line]:
        try:
            content = self.path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise self.fault(line, "this is not UTF-8. Save the file as UTF-8 text.") from None
        except OSError as error:
            raise self.fault(None, f"it cannot be read ({error.strerror}).") from None
        # Editors turn three dots into one character.
        tidied = (" ".join(text.replace("…", "...").split()) for text in content.split("\n"))
        return [Line(number, text) for number, text in enumerate(tidied, 1) if text and text[0] != "#"]
