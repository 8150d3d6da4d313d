"""The one navigation that every page has."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Section(NamedTuple):
    title: "StrOrPromise"
    icon: str
    routes: tuple[str, ...]
    """The routes that belong to it, by name. Its link leads to the first."""
    args: tuple[str, ...] = ()
    is_panel: bool = False
    status_route: str = ""
    """Where the game page asks what to show on its link."""

    @property
    def address(self) -> str:
        return reverse(self.routes[0], args=self.args)

    @property
    def status_address(self) -> str:
        return reverse(self.status_route, args=self.args) if self.status_route else ""


_PLAY = Section(
    pgettext_lazy("navigation", "Play"),
    "piece",
    ("ordinary-run", "home", "play", "run", "games", "help", "offline-game"),
)
# Translators: the section with the player's history and settings.
_YOU = Section(_("You"), "you", ("runs", "review", "statistics", "stars", "settings", "data"), is_panel=True)

added_sections: list[Callable[[], Sequence[Section]]] = []
"""Each gives a feature's sections. `game/apps.py` fills it."""


def offered_sections() -> list[Section]:
    return [_PLAY, *(section for sections in added_sections for section in sections()), _YOU]
