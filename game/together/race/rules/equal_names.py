"""Tells equal names in a room apart: Sam, Sam (2), Sam (3)."""

from itertools import count

from game.together.name_keys import as_read


def numbered(name: str, namesakes: int) -> str:
    return f"{name} ({namesakes + 1})" if namesakes else name


class LabelsInUse:
    """A typed "Sam (2)" or "Player 3" counts like one that the room made."""

    def __init__(self) -> None:
        self._taken = {as_read("A player who left")}

    def keep(self, name: str, number: int, namesakes: int) -> None:
        """`number` is the player's, which stands in for an empty name."""
        self._taken.add(_key(name, number, namesakes))

    def free(self, name: str, number: int, least: int = 0) -> int:
        """The lowest `namesakes` that gives a label of its own."""
        return next(each for each in count(least) if _key(name, number, each) not in self._taken)


def _key(name: str, number: int, namesakes: int) -> str:
    # In English, as a room is read once for viewers of every language.
    return as_read(numbered(name or f"Player {number}", namesakes))
