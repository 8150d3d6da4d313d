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


def random_dealt_setup(edition, kind, rng, density=0.5):
    """One without `pieces`. With a goal of gems, it has every kind of thing."""
    area = edition.size**2
    gaps = {rng.choice(region.squares) for region in edition.regions}
    free = [square for square in range(area) if square not in gaps]
    filled = rng.sample(free, min(len(free), int(area * density)))
    board = "".join("#" if square in filled else "." for square in range(area))
    data = {"board": board_rows(edition, board), "goal": {"kind": kind}}
    if kind == "gems":
        marks = dict(zip(filled, [*"KLGTJIRFF", *rng.choices("....GIJRFFL", k=area)], strict=False))
        marks[filled[-1]] = rng.choice("K.")
        data["things"] = board_rows(edition, "".join(marks.get(square, ".") for square in range(area)))
        data["goal"]["gems"] = 3
        if rng.random() < 0.5:
            data["big_percent"] = rng.choice([1, 40, 100])
        if rng.random() < 0.7:
            data["gem_percent"], data["goal"]["gems"] = rng.choice([1, 40, 100]), rng.choice([1, 4, 30])
    elif kind == "lines":
        data["goal"]["lines"] = 8
    elif kind == "collect":
        data["goal"]["squares"] = [divmod(square, edition.size) for square in filled[:4]]
    return setup_from(edition, data)
