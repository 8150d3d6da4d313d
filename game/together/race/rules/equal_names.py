"""Tells equal names in a room apart: Sam, Sam (2), Sam (3)."""

from collections.abc import Iterable
from itertools import count

from game.name_keys import as_read


def numbered(name: str, namesakes: int) -> str:
    return f"{name} ({namesakes + 1})" if namesakes else name


def free_namesakes(held: Iterable[tuple[str, int, int]], name: str, number: int, least: int) -> int:
    """The lowest `namesakes` that gives a label unlike those held, each a name, number and `namesakes`.

    A typed "Sam (2)" or "Player 3" counts like one that the room made.
    """
    taken = {as_read("A player who left"), *(_key(*label) for label in held)}
    return next(each for each in count(least) if _key(name, number, each) not in taken)


def _key(name: str, number: int, namesakes: int) -> str:
    # In English, as a room is read once for viewers of every language.
    return as_read(numbered(name or f"Player {number}", namesakes))
