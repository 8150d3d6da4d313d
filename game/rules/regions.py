"""Regions: the groups of squares that clear when they are full. Each counts as one line."""

from collections.abc import Iterable
from itertools import product

import msgspec


class Region(msgspec.Struct, frozen=True, gc=False):
    kind: str
    number: int
    """Among those of its kind, from 0."""
    squares: tuple[int, ...]
    """As board indexes, in reading order."""
    mask: int


def regions_of(size: int, boxes: int | None = None) -> list[Region]:
    lines = [*_tiling(size, "row", 1, size), *_tiling(size, "column", size, 1)]
    return [*lines, *_tiling(size, "box", boxes, boxes)] if boxes else lines


def most_cleared_by(shape: tuple[str, ...], size: int, boxes: int | None) -> int:
    """The most regions that one piece can lie in."""
    lines = sum("#" in line for line in (*shape, *zip(*shape, strict=True)))
    if not boxes:
        return lines
    squares = [(row, col) for row, text in enumerate(shape) for col, mark in enumerate(text) if mark == "#"]
    tops, lefts = (range(min(boxes, size - extent + 1)) for extent in (len(shape), len(shape[0])))
    return lines + max(
        len({((top + row) // boxes, (left + col) // boxes) for row, col in squares})
        for top, left in product(tops, lefts)
    )


def clear_full(regions: Iterable[Region], filled: int) -> tuple[int, list[Region]]:
    """The squares that stay filled, and the regions that clear."""
    left, empty, cleared = filled, ~filled, []
    for region in regions:
        if not empty & region.mask:
            left &= ~region.mask
            cleared.append(region)
    return left, cleared


def _tiling(size: int, kind: str, height: int, width: int) -> Iterable[Region]:
    for number, (top, left) in enumerate(product(range(0, size, height), range(0, size, width))):
        squares = tuple((top + row) * size + left + col for row in range(height) for col in range(width))
        yield Region(kind, number, squares, sum(1 << square for square in squares))
