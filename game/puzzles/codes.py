"""A setup and its edition's revision as one text that fits in an address.

docs/programming/formats.md gives the format, and engine/rules/setup-code.js is the browser's copy.
"""

import math
import re
from collections.abc import Iterable
from functools import reduce
from string import ascii_lowercase, digits

from game.rules.edition import Edition
from game.rules.setup import Collect, FaultySetup, Lines, Setup, setup_from

_DIGITS = digits + ascii_lowercase
_BASE = len(_DIGITS)
_CHECK_DIGITS = 4
_LARGEST_CHECK = 1_679_609
_FORMAT = re.compile(
    r"(?P<revision>[0-9a-f]{16})-(?P<board>[a-zA-Z1-9_]{1,256})-(?P<pieces>(?:[0-9a-z]{2}){1,30})"
    r"-(?P<goal>f|s|l[0-9a-z]{2}|c(?:[0-9a-z]{2}){1,256})-(?P<check>[0-9a-z]{4})"
)


class DamagedCode(ValueError):
    """The message is a sentence that names the cause."""


def encode_setup(edition: Edition, setup: Setup) -> str:
    if not setup.pieces:
        raise ValueError("Only a setup that lists its pieces has a code.")
    board = re.sub(r"\.{1,9}", lambda gap: str(len(gap[0])), "".join(setup.board))
    board = re.sub(r"([a-z])\1", lambda pair: pair[1].upper(), board).replace("#", "_")
    pieces = _pairs_of(map(list(edition.pieces).index, setup.pieces))
    text = "-".join([edition.revision, board, pieces, _goal_text(setup)])
    return f"{text}-{_check_of(text)}"


def revision_in(code: str) -> str:
    """Raises DamagedCode."""
    return _parts_of(code)["revision"]


def decode_setup(edition: Edition, code: str) -> Setup:
    """Takes the edition at the code's revision. Raises DamagedCode."""
    parts = _parts_of(code)
    squares = re.sub(r"[1-9]", lambda gap: "." * int(gap[0]), parts["board"])
    squares = re.sub(r"[A-Z]", lambda hue: hue[0].lower() * 2, squares).replace("_", "#")
    size, ids, indexes = math.isqrt(len(squares)), list(edition.pieces), _numbers_in(parts["pieces"])
    if max(indexes) >= len(ids):
        raise DamagedCode(f"The code names piece {max(indexes)}, and {edition.id} has only {len(ids)}.")
    data = {
        "board": [squares[start : start + size] for start in range(0, len(squares), size)],
        "pieces": [ids[index] for index in indexes],
        "goal": _goal_in(parts["goal"], size),
    }
    try:
        return setup_from(edition, data)
    except FaultySetup as error:
        raise DamagedCode(str(error)) from None


def _parts_of(code: str) -> re.Match[str]:
    parts = _FORMAT.fullmatch(code)
    if not parts or parts["check"] != _check_of(code[: -_CHECK_DIGITS - 1]):
        raise DamagedCode("The code is cut short, or has been changed.")
    return parts


def _goal_text(setup: Setup) -> str:
    match setup.goal:
        case Lines(lines):
            return f"l{_pairs_of([lines])}"
        case Collect(squares):
            return f"c{_pairs_of(row * len(setup.board) + col for row, col in squares)}"
        case goal:
            return goal.kind[0]


def _goal_in(text: str, size: int) -> dict[str, object]:
    numbers = _numbers_in(text[1:])
    if text[0] == "l":
        return {"kind": "lines", "lines": numbers[0]}
    if text[0] == "c":
        return {"kind": "collect", "squares": [divmod(index, size) for index in numbers]}
    return {"kind": "fit" if text == "f" else "sweep"}


def _written(number: int, width: int) -> str:
    return "".join(_DIGITS[number // _BASE**place % _BASE] for place in reversed(range(width)))


def _pairs_of(numbers: Iterable[int]) -> str:
    return "".join(_written(number, 2) for number in numbers)


def _numbers_in(pairs: str) -> list[int]:
    return [int(pair, _BASE) for pair in re.findall("..", pairs)]


def _check_of(text: str) -> str:
    total = reduce(lambda total, mark: (total * 131 + ord(mark)) % _LARGEST_CHECK, text, 0)
    return _written(total, _CHECK_DIGITS)
