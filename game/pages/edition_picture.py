"""An edition as a picture: its board and boxes, some of its own pieces, and a clear that is typical of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from game.rules.edition import Edition, Piece

_PITCH = 10
_MARGIN = 4
_STARBURST = "M0-21 4-12 13-17 11-8 21-6 14 1 20 9 10 9 10 19 2 13-4 21-7 12-17 15-13 6-21 1-13-4-17-13-7-11z"
_PILL = "M-6-9H6a9 9 0 0 1 0 18H-6a9 9 0 0 1 0-18z"

Squares = frozenset[tuple[int, int]]


@lru_cache(maxsize=64)
def edition_picture(edition: Edition) -> SafeString:
    """It says nothing to a screen reader, so the edition's name belongs beside it."""
    size, side, lit = edition.size, edition.size * _PITCH, lit_squares(edition)
    by_hue: dict[str, Squares] = defaultdict(frozenset)
    for piece, squares in arrange(edition):
        by_hue[piece.hue] |= squares
    empty = set(product(range(size), range(size))).difference(lit, *by_hue.values())
    box = edition.rules.boxes or size
    shaded = {(row, col) for row, col in empty if (row // box + col // box) % 2}
    walls = range(box * _PITCH, side, box * _PITCH)
    paths = [
        ("class", "sockets", _path(empty - shaded)),
        ("class", "shaded", _path(shaded)),
        ("class", "lit", _path(lit)),
        *(("data-hue", hue, _path(squares)) for hue, squares in by_hue.items()),
        ("class", "walls", "".join(f"M{at} 0V{side}M0 {at}H{side}" for at in walls)),
    ]
    return format_html(
        '<svg class="edition-picture" viewBox="-{0} -{0} {1} {1}" aria-hidden="true">{2}{3}</svg>',
        _MARGIN,
        side + 2 * _MARGIN,
        format_html_join("", '<path {}="{}" d="{}"/>', (path for path in paths if path[2])),
        _combo_badge(edition),
    )


def lit_squares(edition: Edition) -> Squares:
    """The middle box where there are boxes, and otherwise a row."""
    size, box = edition.size, edition.rules.boxes
    if box:
        start = size // box // 2 * box
        along = range(start, start + box)
        return frozenset(product(along, along))
    return frozenset((size // 2, col) for col in range(size))


def arrange(edition: Edition) -> list[tuple[Piece, Squares]]:
    """Whole pieces, as far from the middle as they can be, and apart, so that their shapes show."""
    placed: list[tuple[Piece, Squares]] = []
    lit = lit_squares(edition)
    taken: Squares = frozenset()
    middle = (edition.size - 1) / 2

    def remoteness(squares: Squares) -> float:
        return min(abs(row - middle) + abs(col - middle) for row, col in squares)

    for piece in _typical_pieces(edition):
        free = [squares for squares in _spots(piece, edition.size) if squares.isdisjoint(lit | taken)]
        if free and len(placed) < max(4, edition.size - 5):
            squares = max(free, key=remoteness)
            placed.append((piece, squares))
            steps = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))
            taken |= {(row + down, col + across) for row, col in squares for down, across in steps}
    return placed


def _typical_pieces(edition: Edition) -> list[Piece]:
    """The likeliest piece of each hue. The last come first, as those set an edition apart."""
    likeliest: dict[str, Piece] = {}
    for spec in sorted(edition.rules.pieces, key=lambda spec: -sum(spec.weights)):
        piece = edition.pieces[spec.id]
        likeliest.setdefault(piece.hue, piece)
    return [likeliest[hue] for hue in sorted(likeliest, reverse=True)]


def _spots(piece: Piece, size: int) -> Iterator[Squares]:
    shape = [divmod(offset, size) for offset in piece.offsets]
    for top, left in product(range(size - piece.height + 1), range(size - piece.width + 1)):
        yield frozenset((top + row, left + col) for row, col in shape)


def _path(squares: Iterable[tuple[int, int]]) -> str:
    """The stroke rounds each square's corners, and brings it to full size."""
    return "".join(f"M{col * _PITCH + 2} {row * _PITCH + 2}h6v6h-6z" for row, col in sorted(squares))


def _combo_badge(edition: Edition) -> SafeString:
    """On the lit row: the highest combo, in a starburst where emptying the board pays."""
    rules, side = edition.rules, edition.size * _PITCH
    if rules.streak_cap == 1 or rules.boxes:
        return SafeString("")
    return format_html(
        '<g transform="translate({} {}) scale({}) rotate(-6)"><path d="{}"/><text y="5">\u00d7{}</text></g>',
        side // 2,
        edition.size // 2 * _PITCH + _PITCH // 2,
        f"{side / 100 if rules.sweep_bonus else 1:g}",
        _STARBURST if rules.sweep_bonus else _PILL,
        rules.streak_cap,
    )
