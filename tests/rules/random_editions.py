"""Valid editions that use every key, and boards for them."""

from game.rules.board import EMPTY
from game.rules.edition_file import edition_from
from game.rules.regions import clear_full


def random_shape(rng, sides):
    while True:
        height, width = rng.choice(sides), rng.choice(sides)
        rows = ["".join(rng.choices("#.", [7, 3], k=width)) for _ in range(height)]
        if all(
            "#" in edge for edge in (rows[0], rows[-1], *list(zip(*rows, strict=True))[:: width - 1 or 1])
        ):
            return rows


def random_edition(rng, size, count, sides, **keys):
    """`sides` are those that a piece's box may have."""
    weights = [[1, 1], *(rng.choices(range(4), k=2) for _ in range(count - 1))]
    pieces = [
        {"id": f"piece{number}", "shape": random_shape(rng, sides), "weights": each}
        for number, each in enumerate(weights)
    ]
    rules = {
        "id": f"random{size}",
        "title": "Random",
        "summary": "",
        "size": size,
        "line_bonus": [10 * lines for lines in range(1, 100)],
        "streak_cap": rng.randint(1, 9),
        "tiers": [0, 150],
        "pieces": pieces,
        "boxes": rng.choice([None, *(side for side in range(2, size) if size % side == 0)]),
        "streak_grace": rng.randint(0, 3),
        "sweep_bonus": rng.choice([0, 77]),
        "fair_deal": True,
        "star_scores": [20, 40, 80],
    }
    return edition_from(rules | keys)


def random_board(edition, rng, fullest=0.7):
    share, squares = rng.uniform(0, fullest), range(edition.size**2)
    filled, _ = clear_full(edition.regions, sum((rng.random() < share) << square for square in squares))
    return "".join("a" if filled >> square & 1 else EMPTY for square in squares)
