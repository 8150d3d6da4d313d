"""Seeded random setups, of which about half come with placements that lead to their goal."""

from game.rules.board import board_rows
from game.rules.setup import MOST_PIECES, setup_from

GOALS = ["fit", "lines", "sweep", "collect"]


def random_setup(edition, kind, rng):
    size = edition.size
    if rng.random() < 0.5:
        # Dots finish the top row.
        gaps = rng.sample(range(size), rng.randint(1, 5))
        board = "".join("." if col in gaps else "#" for col in range(size)).ljust(size * size, ".")
        pieces, played = ["dot"] * len(gaps), [(turn % 3, 0, col) for turn, col in enumerate(gaps)]
    else:
        density = rng.choice([0.2, 0.5, 0.85])
        # A gap in every row, column and box.
        gaps = {*range(0, size * size, size + 1), *(box.squares[0] for box in edition.regions[2 * size :])}
        board = "".join(
            rng.choice("#az") if square not in gaps and rng.random() < density else "."
            for square in range(size * size)
        )
        pieces, played = rng.choices(list(edition.pieces), k=rng.choice([1, 2, 4, 8, MOST_PIECES])), []
    filled = [divmod(square, size) for square, mark in enumerate(board) if mark != "."]
    details = {"lines": {"lines": rng.randint(1, 2)}, "collect": {"squares": rng.choices(filled, k=3)}}
    goal = {"kind": kind, **details.get(kind, {})}
    return setup_from(edition, {"board": board_rows(edition, board), "pieces": pieces, "goal": goal}), played
