"""Tells equal names in a room apart: Sam, Sam (2), Sam (3)."""

from collections import Counter

from game.together.names import as_read


def numbered(name: str, namesakes: int) -> str:
    return f"{name} ({namesakes + 1})" if namesakes else name


class Namesakes:
    """The labels in use. A typed "Sam (2)" or "Player 3" counts like one that the room made."""

    def __init__(self) -> None:
        self._taken = {as_read("A player who left")}
        self._tried: Counter[str] = Counter()

    def keep(self, name: str, number: int, namesakes: int) -> None:
        """`number` is the player's, which stands in for an empty name."""
        self._taken.add(_key(name, number, namesakes))

    def add(self, name: str, number: int) -> int:
        """Returns the lowest `namesakes` that gives a label of its own."""
        plain = _key(name, number, 0)
        while _key(name, number, self._tried[plain]) in self._taken:
            self._tried[plain] += 1
        self.keep(name, number, self._tried[plain])
        return self._tried[plain]


def _key(name: str, number: int, namesakes: int) -> str:
    # In English, as a room is read once for viewers of every language.
    return as_read(numbered(name or f"Player {number}", namesakes))
