"""A board is a string, row after row: "." for an empty square, else the hue of the piece that filled it."""

from game.rules.edition import Edition, Piece
from game.rules.regions import Region, clear_full

EMPTY = "."
_TO_BITS = bytes(ord("0") if code == ord(EMPTY) else ord("1") for code in range(256))


def empty_board(edition: Edition) -> str:
    return EMPTY * edition.size**2


def board_rows(edition: Edition, board: str) -> list[str]:
    size = edition.size
    return [board[start : start + size] for start in range(0, size * size, size)]


def filled_mask(board: str) -> int:
    """The filled squares as an integer whose bit i is square i."""
    return int(board.encode().translate(_TO_BITS)[::-1], 2)


def fits(edition: Edition, filled: int, piece: Piece, row: int, col: int) -> bool:
    size = edition.size
    on_board = 0 <= row <= size - piece.height and 0 <= col <= size - piece.width
    return on_board and not filled & (piece.mask << (row * size + col))


def spots_for(filled: int, piece: Piece) -> int:
    """A bit for each square where the piece's box can start."""
    blocked = 0
    for offset in piece.offsets:
        blocked |= filled >> offset
    return piece.anchors & ~blocked


def fits_anywhere(filled: int, piece: Piece) -> bool:
    return spots_for(filled, piece) != 0


def fill_and_clear(
    edition: Edition, board: str, filled: int, piece: Piece, row: int, col: int
) -> tuple[str, list[Region]]:
    """Lands a piece that fits. Returns the new board and the regions that it cleared."""
    anchor = row * edition.size + col
    squares = bytearray(board, "ascii")
    hue = ord(piece.hue)
    for offset in piece.offsets:
        squares[anchor + offset] = hue
    _, cleared = clear_full(edition.regions, filled | piece.mask << anchor)
    for region in cleared:
        for square in region.squares:
            squares[square] = ord(EMPTY)
    return squares.decode(), cleared
