"""A board is a string, row after row: "." for an empty square, else the hue of the piece that filled it."""

from game.rules.edition import Edition, Piece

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


def fits_anywhere(filled: int, piece: Piece) -> bool:
    anchors = piece.anchors
    for offset in piece.offsets:
        anchors &= ~(filled >> offset)
    return anchors != 0


def fill_and_clear(
    edition: Edition, board: str, filled: int, piece: Piece, row: int, col: int
) -> tuple[str, list[int], list[int]]:
    """Lands a piece that fits. Returns the new board and the rows and columns that it cleared."""
    size = edition.size
    anchor = row * size + col
    filled |= piece.mask << anchor
    squares = bytearray(board, "ascii")
    hue = ord(piece.hue)
    for offset in piece.offsets:
        squares[anchor + offset] = hue
    gaps = ~filled
    rows = [line for line in range(row, row + piece.height) if not gaps & edition.row_masks[line]]
    cols = [line for line in range(col, col + piece.width) if not gaps & edition.col_masks[line]]
    for line in rows:
        squares[line * size : (line + 1) * size] = EMPTY.encode() * size
    for line in cols:
        squares[line::size] = EMPTY.encode() * size
    return squares.decode(), rows, cols
