"""When two names count as the same."""

import hashlib
import unicodedata
from collections.abc import Container
from functools import lru_cache

# Letters and symbols that draw nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# These only choose how the character before them is drawn.
_SELECTORS = {"\u034f", *map(chr, range(0xFE00, 0xFE10))}
# Their vowel marks may be left out, and the word is still the same.
_OPTIONAL_VOWELS = ("ARABIC", "HEBREW", "SYRIAC", "SAMARITAN")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same whatever its case, width, spaces, punctuation and decoration."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    kept = ""
    for mark in folded:
        if _is_letter(mark) or (kept and is_part_of_spelling(mark, kept[-1])):
            kept += mark
    # The space keeps these apart from the keys without vowels.
    return _hashed(f" {kept or folded}")


def is_listed(name: str, keys: Container[str]) -> bool:
    """Stored keys may be from before vowel marks counted, and what they refused stays refused."""
    return name_key(name) in keys or _key_without_vowels(name) in keys


def _key_without_vowels(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return _hashed("".join(filter(_is_letter, folded)) or folded)


def _is_letter(mark: str) -> bool:
    return unicodedata.category(mark)[0] in "LNS"


def is_part_of_spelling(mark: str, before: str) -> bool:
    """A vowel or other sign of the same script as what it follows, as in Hindi, Tamil or Thai."""
    if unicodedata.category(mark) not in ("Mn", "Mc"):
        return False
    script, *words = unicodedata.name(mark, "UNNAMED").split()
    is_optional = script in _OPTIONAL_VOWELS or "VARIATION" in words
    return not is_optional and unicodedata.name(before, "").startswith(f"{script} ")


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


@lru_cache(maxsize=4096)
def as_read(name: str) -> str:
    """The same for names that differ only in case, width, spaces or what draws nothing."""
    return "".join(
        mark
        for mark in unicodedata.normalize("NFKC", name).casefold()
        if unicodedata.category(mark) not in ("Zs", "Cf") and mark not in BLANKS and mark not in _SELECTORS
    )
