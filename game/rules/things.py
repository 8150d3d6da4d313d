"""The things of a setup whose goal is gems: ice, rocks, fireworks, keys, locks, and gems on pieces.

Each lies on a filled square, so where a piece fits and which regions it fills are as in any game.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import msgspec

from game.rules.board import EMPTY
from game.rules.deal import LARGEST_SEED, roll
from game.rules.edition import Edition, Piece
from game.rules.regions import Region, clear_full

LETTERS = {"gems": "GJT", "ice": "IJ", "rocks": "R", "fireworks": "F", "keys": "K", "locks": "LT"}
"""How a setup marks each thing. A gem may share its square with ice or a lock."""

Squares = tuple[int, ...]


class Things(msgspec.Struct, frozen=True, gc=False):
    """Squares are board indexes, rising. The gems on the board are the position's `targets`."""

    ice: Squares
    rocks: Squares
    fireworks: Squares
    keys: Squares
    locks: Squares
    carried: tuple[int | None, ...] = ()
    """For each slot, which of its piece's `offsets` holds a gem, counted from 0."""
    collected: int = 0
    """How many gems, so far."""


def marked(rows: Sequence[str], thing: str) -> Squares:
    return tuple(square for square, mark in enumerate("".join(rows)) if mark in LETTERS[thing])


def read_things(rows: Sequence[str]) -> Things:
    ice, rocks, fireworks, keys, locks = (marked(rows, thing) for thing in LETTERS if thing != "gems")
    return Things(ice, rocks, fireworks, keys, locks)


def carried_by(
    edition: Edition, seed: int, percent: int, drawn: int, hand: Sequence[str | None]
) -> tuple[int | None, ...]:
    """The gems on a hand whose first draw is number `drawn`."""
    rolls = (divmod(roll(seed ^ LARGEST_SEED, drawn + slot), 100) for slot in range(len(hand)))
    return tuple(
        where % len(edition.pieces[piece].offsets) if piece and chance < percent else None
        for piece, (where, chance) in zip(hand, rolls, strict=True)
    )


class Clearing:
    """Clears among things, on masks.

    A hit changes a thing at most once. So the bits above a board's squares hold those that have been hit,
    and one integer is the whole state of a search.
    """

    def __init__(self, edition: Edition, things: Things) -> None:
        self.regions, self.area, self.around = edition.regions, edition.size**2, _blasts(edition.size)
        self.ice, self.rocks, self.fireworks, self.keys, self.locks = map(
            _mask_of, (things.ice, things.rocks, things.fireworks, things.keys, things.locks)
        )

    def after(self, filled: int) -> tuple[int, list[Region]]:
        """The squares that stay filled with those hit above them, and the regions that clear."""
        left, cleared = clear_full(self.regions, filled)
        if not cleared:
            return filled, cleared
        hit, untouched = filled ^ left, ~(filled >> self.area)
        unlit = self.fireworks & untouched
        while lit := unlit & hit:
            last = lit.bit_length() - 1
            unlit ^= 1 << last
            hit |= self.around[last]
        locked = self.locks if self.keys & untouched & ~hit else 0
        gone = hit & ~(self.ice & untouched | self.rocks | locked)
        return filled & ~gone | hit << self.area, cleared


def land_among_things(
    edition: Edition,
    board: str,
    filled: int,
    gems: Squares,
    things: Things,
    slot: int,
    piece: Piece,
    anchor: int,
) -> tuple[str, list[Region], Squares, Things]:
    """Lands a piece that fits. Returns the board, the cleared regions, the gems left and the things."""
    squares = list(board)
    for offset in piece.offsets:
        squares[anchor + offset] = piece.hue
    if (carried := things.carried[slot]) is not None:
        gems = tuple(sorted((*gems, anchor + piece.offsets[carried])))
    left, cleared = Clearing(edition, things).after(filled | piece.mask << anchor)
    hit = left >> len(board)
    if cleared:
        squares = [mark if left >> square & 1 else EMPTY for square, mark in enumerate(squares)]
    gems_left, keys = _without(gems, ~left), _without(things.keys, hit)
    after = Things(
        ice=_without(things.ice, hit),
        rocks=things.rocks,
        fireworks=_without(things.fireworks, hit),
        keys=keys,
        locks=things.locks if keys else (),
        carried=(*things.carried[:slot], None, *things.carried[slot + 1 :]),
        collected=things.collected + len(gems) - len(gems_left),
    )
    return "".join(squares), cleared, gems_left, after


def _mask_of(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


def _without(squares: Squares, mask: int) -> Squares:
    return tuple(square for square in squares if not mask >> square & 1)


@cache
def _blasts(size: int) -> list[int]:
    """For each square, itself and those around it."""
    near = [range(max(0, middle - 1), min(size, middle + 2)) for middle in range(size)]
    return [_mask_of(row * size + col for row in rows for col in cols) for rows in near for cols in near]
