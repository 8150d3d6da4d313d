"""The ways to play together, in every page's navigation."""

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from game.pages.navigation import Section
from game.store.editions import DEFAULT_EDITION

_SECTIONS = (
    Section(_("Daily"), "daily", ("daily", "daily-board"), (DEFAULT_EDITION,), status_route="daily-status"),
    Section(_("Friends"), "together", ("together", "race", "share", "challenge", "watch"), is_panel=True),
)


def together_sections() -> tuple[Section, ...]:
    return _SECTIONS if settings.TOGETHER else ()
