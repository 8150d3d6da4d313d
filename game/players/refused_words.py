"""Whether a name holds a word from the owner's list, however it is disguised.

A short word counts only where it stands alone, since many innocent names contain one.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game import models
from game.name_keys import BLANKS, is_part_of_spelling

ANYWHERE = "*"
LONG_WORD = 6
"""From this many letters, a word also counts inside a longer one."""

_WITHOUT_SPACES = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_KANA_VOICING = "\u3099\u309a"
_AS_LETTERS = str.maketrans("013457@$", "oieastas")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")


class _Reading(NamedTuple):
    letters: str
    words: tuple[str, ...]
    joined: set[str]
    """The words that neighbours make together."""


def listed_words() -> list[str]:
    return list(models.RefusedWord.objects.values_list("word", flat=True))


def is_refused(name: str) -> bool:
    return bool(name) and any(holds(name, word) for word in listed_words())


def holds(name: str, word: str) -> bool:
    wanted = letters_of(word)
    if not wanted:
        return False
    if len(wanted) >= LONG_WORD or not all(map(_is_written_apart, wanted)):
        return any(wanted in reading.letters for reading in _readings(name))
    pattern = f"{'.*' * word.startswith(ANYWHERE)}{re.escape(wanted)}{'.*' * word.endswith(ANYWHERE)}"
    return any(
        wanted in reading.joined or any(re.fullmatch(pattern, each) for each in reading.words)
        for reading in _readings(name)
        if wanted in reading.letters
    )


@lru_cache(maxsize=4096)
def letters_of(text: str) -> str:
    """Without case, width, accents, spaces and punctuation."""
    return "".join(_parts(text))


def _is_written_apart(mark: str) -> bool:
    is_symbol = unicodedata.category(mark) == "So"
    return not is_symbol and not unicodedata.name(mark, "").startswith(_WITHOUT_SPACES)


@lru_cache(maxsize=4096)
def _readings(name: str) -> list[_Reading]:
    spellings = {name, name.translate(_AS_LETTERS)}
    spellings |= {_DRAWN_OUT.sub(short, each) for each in spellings for short in (r"\1", r"\1\1")}
    # A capital may start a word, as in BigWord, or mean nothing, as in wORd.
    splits = {parts for each in spellings for parts in (_parts(each), _parts(each.casefold()))}
    return [_Reading("".join(parts), parts, set(_joined(parts))) for parts in splits]


def _joined(parts: tuple[str, ...]) -> Iterator[str]:
    for first, part in enumerate(parts):
        for last in range(first + 1, len(parts)):
            is_name_and_initial = len(part) > 1 and len(parts[last]) == 1
            if not is_name_and_initial:
                yield "".join(parts[first : last + 1])


def _parts(text: str) -> tuple[str, ...]:
    """It splits at spaces, punctuation and capitals, and between letters, digits and symbols."""
    parts: list[str] = []
    before = " "
    for mark in unicodedata.normalize("NFKD", text):
        category = unicodedata.category(mark)
        if category[0] in "MC" or mark in BLANKS:
            if parts and (mark in _KANA_VOICING or is_part_of_spelling(mark, before)):
                parts[-1] += mark
            continue
        if category[0] in "LN" or category == "So":
            if category[0] != unicodedata.category(before)[0] or (before.islower() and mark.isupper()):
                parts.append("")
            parts[-1] += mark.casefold()
            before = mark
        else:
            before = " "
    return tuple(unicodedata.normalize("NFC", part) for part in parts)
