"""Reads and checks editions, so that the engine only ever meets valid ones."""

import re
import tomllib
from itertools import pairwise

import msgspec

from game.rules.edition import Edition, EditionSpec, PieceSpec
from game.rules.regions import most_cleared_by

SMALLEST_BOARD, LARGEST_BOARD = 6, 16
MOST_PIECES = 200
MOST_TIERS = 20
# These keep every score and deal exact in JavaScript's numbers.
LARGEST_NUMBER = 1_000_000
LARGEST_STREAK_CAP = 100
LONGEST_GRACE = 100

_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,31}")
_ID_ADVICE = "use 1 to 32 lower-case letters, digits, hyphens or underscores"
# Python calls these unprintable, but French, Japanese, Persian and emoji need them.
_TYPOGRAPHY = re.compile(r"[\xa0\xad\u2000-\u200d\u202f\u3000]")


class EditionError(ValueError):
    """The edition is faulty; the message names the piece and the cause."""

    def __init__(self, *args: object, field: str = "") -> None:
        super().__init__(*args)
        self.field = field


def parse_edition(content: bytes) -> Edition:
    try:
        data = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise EditionError("it is not UTF-8 text; save it as UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise EditionError(f"it is not valid TOML: {error}") from error
    return edition_from(data)


def unknown_keys(content: bytes) -> list[str]:
    """Names each key of a valid edition file that means nothing, and where it is."""
    data = tomllib.loads(content.decode("utf-8-sig"))
    return [repr(key) for key in data if key not in EditionSpec.__struct_fields__] + [
        f"{key!r} in piece {piece['id']!r}"
        for piece in data["pieces"]
        for key in piece
        if key not in PieceSpec.__struct_fields__
    ]


def edition_from(data: object) -> Edition:
    """Builds an edition from plain data, or raises EditionError."""
    try:
        spec = msgspec.convert(data, EditionSpec)
    except msgspec.ValidationError as error:
        raise EditionError(_fault_in_pieces(data) or str(error)) from error
    except UnicodeError as error:
        raise EditionError("it holds text that is not Unicode") from error
    _check_edition(spec)
    return Edition(spec)


def _fault_in_pieces(data: object) -> str:
    pieces = data.get("pieces") if isinstance(data, dict) else None
    for number, piece in enumerate(pieces if isinstance(pieces, list) else (), start=1):
        try:
            msgspec.convert(piece, PieceSpec)
        except (msgspec.ValidationError, UnicodeError) as error:
            name = piece.get("id") if isinstance(piece, dict) else None
            return f"piece {name!r}: {error}" if isinstance(name, str) else f"piece number {number}: {error}"
    return ""


def _require(field: str, holds: object, problem: str) -> None:
    if not holds:
        raise EditionError(problem, field=field)


def _in_range(numbers: tuple[int, ...]) -> bool:
    return all(0 <= number <= LARGEST_NUMBER for number in numbers)


def _check_edition(spec: EditionSpec) -> None:
    _require("id", _ID.fullmatch(spec.id), f"the id {spec.id!r} will not do; {_ID_ADVICE}")
    for name, text, longest in (("title", spec.title, 40), ("summary", spec.summary, 200)):
        _require(
            name,
            len(text) <= longest and _TYPOGRAPHY.sub("", text).isprintable(),
            f"{name} must be one line of up to {longest} characters",
        )
    _require("title", spec.title.strip(), "title must not be empty")
    _require(
        "size",
        SMALLEST_BOARD <= spec.size <= LARGEST_BOARD,
        f"size must be from {SMALLEST_BOARD} to {LARGEST_BOARD}",
    )
    _require(
        "streak_cap",
        1 <= spec.streak_cap <= LARGEST_STREAK_CAP,
        f"streak_cap must be from 1 to {LARGEST_STREAK_CAP}",
    )
    _require(
        "line_bonus", _in_range(spec.line_bonus), f"each line_bonus must be from 0 to {LARGEST_NUMBER:,}"
    )
    _require(
        "tiers",
        spec.tiers[:1] == (0,) and all(low < high for low, high in pairwise(spec.tiers)),
        "tiers must start at 0 and rise",
    )
    _require(
        "tiers",
        len(spec.tiers) <= MOST_TIERS and _in_range(spec.tiers),
        f"there can be up to {MOST_TIERS} tiers, none above {LARGEST_NUMBER:,}",
    )
    _check_optional_rules(spec)
    _require("pieces", 1 <= len(spec.pieces) <= MOST_PIECES, f"there must be 1 to {MOST_PIECES} pieces")
    seen: set[str] = set()
    for index, piece in enumerate(spec.pieces):
        try:
            _require("id", piece.id not in seen, "two pieces have this id")
            _check_piece(piece, spec)
        except EditionError as error:
            raise EditionError(
                f"piece {piece.id!r}: {error}", field=f"pieces[{index}].{error.field}"
            ) from None
        seen.add(piece.id)
    for tier, score in enumerate(spec.tiers):
        _require(
            "tiers",
            any(piece.weights[tier] for piece in spec.pieces),
            f"the tier from {score} points has no piece with a weight above 0",
        )


def _check_optional_rules(spec: EditionSpec) -> None:
    _require(
        "boxes",
        spec.boxes is None or (spec.boxes > 1 and spec.size % spec.boxes == 0),
        f"boxes must be 2 or more, and divide the size of {spec.size}",
    )
    _require(
        "streak_grace",
        0 <= spec.streak_grace <= LONGEST_GRACE,
        f"streak_grace must be from 0 to {LONGEST_GRACE}",
    )
    _require(
        "sweep_bonus", _in_range((spec.sweep_bonus,)), f"sweep_bonus must be from 0 to {LARGEST_NUMBER:,}"
    )
    scores = spec.star_scores
    _require(
        "star_scores",
        scores is None or (len(scores) == 3 and 0 < scores[0] < scores[1] < scores[2] <= LARGEST_NUMBER),
        f"star_scores must be three rising scores from 1 to {LARGEST_NUMBER:,}",
    )


def _check_piece(piece: PieceSpec, spec: EditionSpec) -> None:
    _require("id", _ID.fullmatch(piece.id), f"the id will not do; {_ID_ADVICE}")
    rows = piece.shape
    _require("shape", set("".join(rows)) <= {"#", "."}, 'shape may only hold "#" and "."')
    _require("shape", "#" in "".join(rows), "shape has no squares")
    _require("shape", len({len(row) for row in rows}) == 1, "the rows of shape must be equally long")
    cols = ["".join(col) for col in zip(*rows, strict=True)]
    _require(
        "shape",
        all("#" in edge for edge in (rows[0], rows[-1], cols[0], cols[-1])),
        "shape has an empty row or column at its edge",
    )
    _require(
        "shape",
        max(len(rows), len(cols)) <= spec.size,
        f"at {len(cols)} wide and {len(rows)} tall it does not fit a board of {spec.size}",
    )
    _require(
        "weights",
        len(piece.weights) == len(spec.tiers),
        f"it needs {len(spec.tiers)} weights, one for each tier, and has {len(piece.weights)}",
    )
    _require("weights", _in_range(piece.weights), f"each weight must be from 0 to {LARGEST_NUMBER:,}")
    largest_clear = most_cleared_by(rows, spec.size, spec.boxes)
    _require(
        "shape",
        largest_clear <= len(spec.line_bonus),
        f"it can clear {largest_clear} lines at once, but line_bonus stops at {len(spec.line_bonus)}",
    )
