"""The board that some moves left: their pieces in colour, older blocks plain, and cleared ones as dots."""

from typing import NamedTuple

from game.rules.board import EMPTY
from game.rules.edition import Edition
from game.skill.habits.reports import Example, Moves, play


class Square(NamedTuple):
    x: int
    y: int
    hue: str
    """Empty for no block, and "_" for one that was there before."""
    is_cleared: bool
    is_marked: bool


class Picture(NamedTuple):
    side: int
    squares: list[Square]


def picture_of(edition: Edition, example: Example, moves: Moves, marked: list[int]) -> Picture:
    played, size = play(edition, example, moves), edition.size
    squares = []
    for index, mark in enumerate(played.board):
        is_cleared = mark == EMPTY and index in played.cleared
        hue = played.placed.get(index, "_") if mark != EMPTY or is_cleared else ""
        squares.append(Square(index % size * 10, index // size * 10, hue, is_cleared, index in marked))
    return Picture(size * 10 - 1, squares)
