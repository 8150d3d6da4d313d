"""To the rules, cracked ice is a plain tile, so only the way to a position tells where it is."""

from game.rules.board import EMPTY
from game.rules.edition import Edition
from game.rules.position import place
from game.rules.run import Run


def cracked_ice(edition: Edition, run: Run) -> list[int]:
    """For a watcher, who has not seen every move. frontend/board/things/squares.js has the same."""
    position, things = run.base, run.position.things
    if not position.things or not things:
        return []
    cracked = [square for square in position.things.ice if square not in things.ice]
    for placement in run.line[: run.cursor]:
        if cracked and (outcome := place(edition, run.seed, position, placement, run.setup)):
            position = outcome.position
            cracked = [square for square in cracked if position.board[square] != EMPTY]
    return cracked
