"""Matches as a browser plays them."""

import uuid

from game.rules.position import Placement, place, starting_position
from tests.support.editions import EDITIONS


def tidy_moves(seed, count, edition="classic", *, is_careless=False):
    """Up to `count` legal moves. The careless take the first spot, and others the one that scores most."""
    rules = EDITIONS[edition]
    position, moves = starting_position(rules, seed), []
    spots = [Placement(s, r, c) for s in range(3) for r in range(rules.size) for c in range(rules.size)]
    while len(moves) < count:
        legal = ((each, outcome) for each in spots if (outcome := place(rules, seed, position, each)))
        best = next(legal, None) if is_careless else max(legal, key=lambda x: x[1].points, default=None)
        if best is None:
            break
        moves.append([best[0].slot, best[0].row, best[0].col])
        position = best[1].position
    return moves


def match_opening(seed, hands=2, *, opponent="snail", edition="classic", is_careless=True, **more):
    """The `open` of a match against a computer."""
    moves = tidy_moves(seed, 3 * hands, edition, is_careless=is_careless)
    match = {"hands": hands, "rival": {"kind": "computer", "id": opponent, "rating": 600, "moves": moves}}
    return {
        "type": "open",
        "run": str(uuid.uuid4()),
        "edition": edition,
        "seed": seed,
        "match": match,
        **more,
    }
