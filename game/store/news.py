"""What features tell the Friends page. Each works it out from its own rows, so none is stored twice."""

from collections.abc import Sequence
from typing import NamedTuple

from game import models
from game.formats import Words
from game.store.players import PlayerRef

# Each feature gives no more than its latest this many.
MOST_NEWS = 30


class Action(NamedTuple):
    """One tap."""

    words: Words
    address: str
    fields: dict[str, str] | None = None
    """What it posts: one field or none, as a button can hold no more. None makes it a link."""


class NewsReader(NamedTuple):
    player: PlayerRef
    places: Sequence[models.Member]
    """Theirs in each group, with the group loaded."""
    since: int
    """Nothing older is wanted, unless it still waits for an answer."""


class NewsItem(NamedTuple):
    """Something that others did. It holds nothing that its reader may not see yet."""

    at: int
    words: str
    """One sentence of plain text, with any name `isolated`."""
    icon: str
    group_id: int | None = None
    address: str = ""
    """Where a tap on it leads."""
    answer: Action | None = None
    """Set while it waits for the reader, which puts it first."""
    refusal: Action | None = None
    """A quieter way to be rid of it. Its view goes back to Friends."""
    until: int = 0
    """When the clock alone will end it, if it is as short-lived as a call to a race."""


class Record(NamedTuple):
    """How one member has done against another, at one kind of thing."""

    title: Words
    won: int
    lost: int
    drawn: int = 0


def news_topic(player_id: int) -> str:
    """For news that comes from outside the player's groups, whose own topics Friends follows."""
    return f"news:{player_id}"
