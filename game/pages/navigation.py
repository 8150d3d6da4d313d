"""The one navigation that every page has."""

from django.db import DatabaseError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game.store.kinds import PageScript, Section, offered_features

_PLAY = Section(
    pgettext_lazy("navigation", "Play"),
    "piece",
    ("ordinary-run", "home", "play", "run", "games", "opponents", "help", "offline-game"),
)
# Translators: the section with the player's progress, history and settings.
_YOU = Section(
    _("You"), "you", ("you", "runs", "review", "statistics", "stars", "settings", "data"), is_panel=True
)


def offered_sections() -> list[Section]:
    return [_PLAY, *(section for feature in offered_features() for section in feature.sections), _YOU]


def scripts_for(token_hash: str) -> list[PageScript]:
    try:
        return [script for feature in offered_features() for script in feature.page_scripts(token_hash)]
    except DatabaseError:  # Some pages need no database, and none needs these scripts.
        return []
