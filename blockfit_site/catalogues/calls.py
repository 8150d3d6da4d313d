"""Finds the calls of `gettext` and its kin in JavaScript."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

STRING = r"""(?:'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*")"""
_JAVASCRIPT_CALL = re.compile(rf"(?<!function )\b([np]?gettext)\(((?:\s*{STRING}\s*(?:,|(?=\))))*)")
_COMMENT_LINE = re.compile(r"^ *(?://|/?\*).*", re.MULTILINE)


@dataclass(frozen=True)
class Call:
    line: int
    function: str
    arguments: list[str | None]
    """None stands for anything but a plain string."""


def javascript_calls(source: str) -> Iterator[Call]:
    """Babel's own extractor would pass over a faulty call, or take half of its message."""
    code = _COMMENT_LINE.sub("", source)
    for found in _JAVASCRIPT_CALL.finditer(code):
        arguments = [ast.literal_eval(text) for text in re.findall(STRING, found[2])]
        yield Call(code.count("\n", 0, found.start()) + 1, found[1], arguments)
