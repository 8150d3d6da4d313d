"""When two names count as the same."""

import hashlib
import unicodedata
from functools import lru_cache

# Letters and symbols that draw nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# These only choose how the character before them is drawn.
_SELECTORS = {"\u034f", *map(chr, range(0xFE00, 0xFE10))}


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same whatever its case, width, spaces and punctuation."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    letters = "".join(mark for mark in folded if unicodedata.category(mark)[0] in "LNS")
    return hashlib.sha256((letters or folded).encode(errors="replace")).hexdigest()[:16]


@lru_cache(maxsize=4096)
def as_read(name: str) -> str:
    """The same for names that differ only in case, width, spaces or what draws nothing."""
    return "".join(
        mark
        for mark in unicodedata.normalize("NFKC", name).casefold()
        if unicodedata.category(mark) not in ("Zs", "Cf") and mark not in BLANKS and mark not in _SELECTORS
    )
