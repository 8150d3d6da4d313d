"""The one navigation that every page has."""

from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game.store.editions import DEFAULT_EDITION

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Section(NamedTuple):
    title: "StrOrPromise"
    icon: str
    routes: tuple[str, ...]
    """The routes that belong to it, by name. Its link leads to the first."""
    args: tuple[str, ...] = ()
    is_panel: bool = False
    needs_together: bool = False

    @property
    def address(self) -> str:
        return reverse(self.routes[0], args=self.args)


SECTIONS = (
    Section(pgettext_lazy("navigation", "Play"), "piece", ("home", "play", "run", "games", "offline-game")),
    Section(_("Daily"), "daily", ("daily", "daily-board"), (DEFAULT_EDITION,), needs_together=True),
    Section(
        _("Friends"),
        "together",
        ("together", "race", "share", "challenge", "watch"),
        is_panel=True,
        needs_together=True,
    ),
    Section(_("You"), "you", ("runs", "review", "statistics", "stars", "settings", "data"), is_panel=True),
)


def offered_sections() -> list[Section]:
    return [section for section in SECTIONS if settings.TOGETHER or not section.needs_together]
