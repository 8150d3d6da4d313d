"""What the files in seeds/adventure/ describe."""

from dataclasses import dataclass

from django.utils.translation import pgettext as translate

NAME_CONTEXT = "adventure"
"""Names reach the catalogues from their files, under this context."""

Squares = tuple[int, ...]


@dataclass(frozen=True)
class Stage:
    id: str
    """Its file's name without the number, so it outlasts a move to another place or world."""
    name: str
    """In English. Players read `title`."""
    edition: str
    board: str
    """Row after row, as the rules write one. Every thing below lies on a filled square."""
    gems: Squares
    ice: Squares
    rocks: Squares
    fireworks: Squares
    keys: Squares
    locks: Squares
    """Only a gem shares its square, with ice or with a lock."""
    gems_wanted: int
    gem_percent: int
    """How many in a hundred dealt pieces carry a gem."""
    two_stars: int
    three_stars: int
    """The most moves that earn them."""
    big_percent: int = 0
    """Makes large pieces rarer. With 0, the game deals as usual."""

    @property
    def title(self) -> str:
        return translate(NAME_CONTEXT, self.name)


@dataclass(frozen=True)
class World:
    id: str
    name: str
    hue: str
    picture: tuple[str, ...]
    """Rows of hues, with "." for an empty square. The map completes it."""
    stages: tuple[Stage, ...] = ()

    @property
    def title(self) -> str:
        return translate(NAME_CONTEXT, self.name)
