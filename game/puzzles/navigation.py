"""Puzzles, in every page's navigation."""

from django.utils.translation import gettext_lazy as _

from game.pages.navigation import Section

_ROUTES = ("puzzles", "puzzle", "endless", "shared-puzzle", "offline-puzzles", "offline-puzzle")


def puzzle_sections() -> tuple[Section, ...]:
    return (Section(_("Puzzles"), "puzzle", _ROUTES),)
