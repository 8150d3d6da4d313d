"""An edition: the board size, pieces, odds and scoring that one engine plays."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from string import ascii_lowercase
from typing import NamedTuple

import msgspec

from game.rules.regions import most_cleared_by, regions_of


class PieceSpec(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    shape: tuple[str, ...]
    weights: tuple[int, ...]


class EditionSpec(msgspec.Struct, frozen=True, omit_defaults=True):
    """An edition's rules as they are written in a file, stored, and sent to the browser.

    A new field, here or in a piece, needs a default that plays as before. A field at its default is left
    out of the encoding, so the revisions that exist keep their hashes.
    """

    id: str
    title: str
    summary: str
    size: int
    line_bonus: tuple[int, ...]
    streak_cap: int
    tiers: tuple[int, ...]
    pieces: tuple[PieceSpec, ...]
    boxes: int | None = None
    streak_grace: int = 0
    sweep_bonus: int = 0
    fair_deal: bool = False
    star_scores: tuple[int, ...] | None = None


class StarScores(NamedTuple):
    """What the stars `three-runs`, `score-300` and `score-600` ask for."""

    clean: int = 100
    lower: int = 300
    higher: int = 600


@dataclass(frozen=True, slots=True)
class Piece:
    id: str
    shape: tuple[str, ...]
    height: int
    width: int
    hue: str
    """The letter that this piece's family leaves on the board."""
    offsets: tuple[int, ...]
    """Its squares as board indexes, when its box is at the top left."""
    mask: int
    turned: int
    """The mask after half a turn. Shifted, it gives the anchors from which the piece covers a square."""
    anchors: int
    """A bit for each square where its box can start and stay on the board."""


class Edition:
    """A valid spec, with the masks and running totals that play needs worked out once."""

    def __init__(self, spec: EditionSpec) -> None:
        self.rules = spec
        self.id = spec.id
        self.size = size = spec.size
        self.revision = revision_of(spec)
        families = list(dict.fromkeys(family_of(piece.id) for piece in spec.pieces))
        self.pieces = {
            piece.id: _build_piece(piece, size, families.index(family_of(piece.id))) for piece in spec.pieces
        }
        self.running_totals = [
            list(accumulate(piece.weights[tier] for piece in spec.pieces)) for tier in range(len(spec.tiers))
        ]
        self.regions = regions_of(size, spec.boxes)
        self.star_scores = StarScores(*spec.star_scores or ())

    @cached_property
    def most_cleared(self) -> int:
        """The most lines that one placement can clear."""
        return max(most_cleared_by(piece.shape, self.size, self.rules.boxes) for piece in self.rules.pieces)

    @property
    def deals_only_placeable_hands(self) -> bool:
        """No row stays full, so there is always room for a single square, and for two more after it."""
        singles = [piece for piece in self.rules.pieces if piece.shape == ("#",)]
        tiers = range(len(self.rules.tiers))
        return self.rules.fair_deal and all(any(piece.weights[tier] for piece in singles) for tier in tiers)


def revision_of(rules: EditionSpec) -> str:
    """Stored runs and the coach's tables are tied to this hash."""
    return hashlib.sha256(msgspec.json.encode(rules, order="sorted")).hexdigest()[:16]


def family_of(piece_id: str) -> str:
    return piece_id.partition("-")[0]


def _build_piece(spec: PieceSpec, size: int, family: int) -> Piece:
    height, width = len(spec.shape), len(spec.shape[0])
    squares = "".join(row.ljust(size, ".") for row in spec.shape)
    anchors_in_a_row = (1 << (size - width + 1)) - 1
    return Piece(
        id=spec.id,
        shape=spec.shape,
        height=height,
        width=width,
        hue=ascii_lowercase[family % len(ascii_lowercase)],
        offsets=tuple([offset for offset, mark in enumerate(squares) if mark == "#"]),
        mask=int(squares[::-1].replace(".", "0").replace("#", "1"), 2),
        turned=int(squares.rstrip(".").replace(".", "0").replace("#", "1"), 2),
        anchors=sum(anchors_in_a_row << (row * size) for row in range(size - height + 1)),
    )
