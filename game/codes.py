"""Finds a code in what people really type and paste. Every field that takes a code reads it here."""

import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import unquote_plus

# Room for a chat message with a link in it. Nothing past it is read.
LONGEST_TYPED = 2000

# What a Cyrillic or Greek keyboard gives to one who copies the Latin letters by their shapes.
_LOOKALIKES = str.maketrans("авекмнрстухαβεζηκμνρτυχ", "abekmhpctyxabezhkmnptyx")
# Latin, Greek and Cyrillic. Other scripts may touch a code with no space between.
_WORD = re.compile("[0-9a-z\u00df-\u00f6\u00f8-\u024f\u0370-\u052f]+")
_ADDRESS = re.compile("https?://[!-~]*")


def code_in(typed: str, alphabet: str, length: int, path: str) -> str:
    """The code, in the alphabet's own case, or "" if there is none.

    It may be in any case, width or script's digits, be split by any spaces or dashes, stand in a sentence,
    or be part of a link, as in `/<path>/<code>/` or `/<path>/?code=<code>`.
    """
    text, marks = _plain(typed).lower(), set(alphabet.lower())
    linked = re.findall(rf"/{re.escape(path)}/?(?:\?(?:\S*&)?code=|/)([^/?&#]+)", text)
    for part in (*linked, _ADDRESS.sub(" ", text)):
        if found := [groups for groups in _groups_of(part, length) if set("".join(groups)) <= marks]:
            code = "".join(max(found, key=_likeness_to_a_code))
            return code.upper() if alphabet.isupper() else code
    return ""


def token_in_link(typed: str, path: str) -> str:
    """The token of a pasted link such as `/<path>/<token>/`, in its own case, or "" if there is none."""
    found = re.search(rf"/(?i:{re.escape(path)})/([A-Za-z0-9_-]+)", _plain(typed))
    return found[1] if found else ""


def _plain(typed: str) -> str:
    """With no escapes, wide forms or invisible marks, and with ASCII digits."""
    text = unicodedata.normalize("NFKC", unquote_plus(typed[:LONGEST_TYPED]))
    visible = (mark for mark in text if unicodedata.category(mark) not in ("Cf", "Mn", "Me"))
    return "".join(str(unicodedata.decimal(mark, mark)) for mark in visible)


def _groups_of(text: str, length: int) -> Iterator[list[str]]:
    """Each series of whole words that together have this length."""
    words = [word.translate(_LOOKALIKES) for word in _WORD.findall(text)]
    for first in range(len(words)):
        total = 0
        for last, word in enumerate(words[first : first + length], first):
            total += len(word)
            if total == length:
                yield words[first : last + 1]


def _likeness_to_a_code(groups: list[str]) -> tuple[bool, bool, int]:
    """Words such as "enter these" can spell a code too. A real one is shown whole or in halves."""
    code = "".join(groups)
    is_as_shown = len(groups) <= 2 and len(groups[0]) == len(groups[-1])
    return is_as_shown, not code.isalpha(), -sum(mark in "aeiou" for mark in code)
