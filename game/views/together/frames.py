"""A live page is a few named parts, rendered again whenever one of its topics has news."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from game import clock
from game.store.players import PlayerRef
from game.views.cookie import player_of


class Viewer(NamedTuple):
    player: PlayerRef | None
    key: str = ""
    """Tells one open page from another, for counting watchers. Empty for a page's first response."""


@dataclass
class Frame:
    parts: dict[str, str]
    """The HTML inside each element id."""
    data: dict[str, Any] = field(default_factory=dict)
    topics: set[str] = field(default_factory=set)
    changes_at: int = 0
    """When the clock alone will change it."""
    is_last: bool = False

    def message(self) -> dict[str, Any]:
        return {"parts": self.parts, "data": self.data, "last": self.is_last, "now": clock.now()}


Feed = Callable[[str, Viewer], Frame]


def part(name: str, context: dict[str, Any]) -> str:
    return render_to_string(f"together/{name}.html", context)


def live_context(request: HttpRequest, kind: str, subject: str, feed: Feed) -> dict[str, Any]:
    """What a template needs to show a feed's first frame and follow the rest."""
    frame = feed(subject, Viewer(player_of(request)))
    return {"parts": frame.parts, "feed": reverse("feed", args=[kind, subject]), "frame_data": frame.data}
