"""How the parts of a group add to its page. The part's `Feature` inherits from `OnGroupPage` too."""

from enum import Enum
from typing import Any, NamedTuple

from game import models
from game.store.kinds import Link


class Slot(Enum):
    TOP = "top"
    """What waits for the viewer, above today's game."""
    TABLES = "tables"
    """Under today's game and before the month, or first in a class."""
    END = "end"


class GroupSection(NamedTuple):
    slot: Slot
    template: str
    """It gets `shown`, `group`, `viewer` and the request, so it may hold forms."""
    shown: Any = None
    stamp: str = ""
    """An open page is loaded again when this changes and the group's topic is announced."""


class OnGroupPage:
    def group_sections(self, viewer: models.Member) -> list[GroupSection]:
        """Neither the number of its queries nor its length may grow with the group. It must write nothing."""
        return []

    def group_links(self, viewer: models.Member) -> list[Link]:
        """Rows at the end of the page."""
        return []
