"""What a feed is, and what it sends."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from django.urls import reverse

from game import clock
from game.store.players import PlayerRef


@dataclass
class Update:
    """A live page as it is now."""

    parts: dict[str, str]
    """The HTML inside each `data-part`."""
    data: dict[str, Any] = field(default_factory=dict)
    topics: set[str] = field(default_factory=set)
    changes_at: int = 0
    """When the clock alone will change it."""
    is_last: bool = False

    def message(self) -> dict[str, Any]:
        return {"parts": self.parts, "data": self.data, "last": self.is_last, "now": clock.now()}


class Feed(ABC):
    name: str
    """The kind in its address."""

    @abstractmethod
    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        """Must write nothing."""

    def note_present(self, subject: str, viewer: PlayerRef | None, page_key: str) -> None:
        """Called before each update of an open page. The key tells that page from others."""
        return

    def note_gone(self, subject: str, page_key: str) -> None:
        return

    def first_update(self, subject: str, viewer: PlayerRef | None) -> dict[str, Any]:
        """What a template needs to show the page as it is, and to follow it."""
        return self.page_context(subject, self.render(subject, viewer))

    def page_context(self, subject: str, update: Update) -> dict[str, Any]:
        address = reverse("feed", args=[self.name, subject])
        return {"parts": update.parts, "feed": address, "feed_data": update.data}
