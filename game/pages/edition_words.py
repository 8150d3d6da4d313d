"""The built-in editions' words in the player's language. A host's own words stay as written."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec.structs import replace

from game.rules.edition import Edition, EditionSpec

# An edition's text is part of its revision, so it is translated here and never in its file.
_TITLES = {
    # Translators: the name of the usual edition. It also stands in sentences, as in "Play %(edition)s".
    ("classic", "Classic"): pgettext_lazy("edition", "Classic"),
    # Translators: the name of the quick, loud edition with long combos.
    ("burst", "Burst"): pgettext_lazy("edition", "Burst"),
    # Translators: the name of the edition in which the 3 by 3 boxes of the board clear too.
    ("boxes", "Boxes"): pgettext_lazy("edition", "Boxes"),
    # Translators: the name of the edition in which clearing lines move after move scores more.
    ("streak", "Streak"): pgettext_lazy("edition", "Streak"),
    # Translators: the name of the edition with the big board.
    ("grand", "Grand"): pgettext_lazy("edition", "Grand"),
}
# Each stands under a small picture, so it is a few words.
_SUMMARIES = {
    ("classic", "Bars, squares and corners. The deal gets tougher at 300 and 600 points."): _(
        "Fill rows and columns."
    ),
    ("burst", "Long combos on a small board, and every hand can be placed."): _(
        "Big combos. Every hand fits."
    ),
    ("boxes", "Rows, columns and 3 by 3 boxes all clear."): _("3 by 3 boxes clear too."),
    ("streak", "Awkward shapes, and a multiplier that climbs while every move clears a line."): _(
        "Tricky shapes and combos."
    ),
    ("grand", "A 12 by 12 board, bigger pieces and Streak scoring."): _("Big board, big pieces."),
}


def title_of(rules: EditionSpec) -> str:
    return str(_TITLES.get((rules.id, rules.title), rules.title))


def has_other_rules(edition: Edition) -> bool:
    """Whether it came in a player's file, under the name of one of this site's games."""
    return edition.id != edition.rules.id


def shown_rules(edition: Edition) -> EditionSpec:
    """For templates: with the id that its records go under, and a title that no other game here has."""
    if not has_other_rules(edition):
        return edition.rules
    # Translators: a game that has the name of one of this site's, but came in a file with different rules.
    title = _("%(edition)s (other rules)") % {"edition": title_of(edition.rules)}
    return replace(edition.rules, id=edition.id, title=title)


def summary_of(rules: EditionSpec) -> str:
    return str(_SUMMARIES.get((rules.id, rules.summary), rules.summary))
