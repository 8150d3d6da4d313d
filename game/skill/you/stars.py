"""The stars in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.formats import Count
from game.rules.edition import Edition


def stars_of(edition: Edition) -> list[tuple[str, str, str]]:
    """Each star's id, its name, and how to earn it."""
    clean, lower, higher = edition.star_scores
    three_runs = ngettext(
        "Finish three games with %(count)s point or more, each on a first try with no undo or hints.",
        "Finish three games with %(count)s points or more, each on a first try with no undo or hints.",
        clean,
    )
    return [
        ("first-piece", _("First piece"), _("Place a piece.")),
        ("first-line", _("First line"), _("Clear a row or a column.")),
        ("double", _("Double"), _("Clear two or more lines with one piece.")),
        ("cross", _("Cross"), _("Clear a row and a column with one piece.")),
        ("ten-lines", _("Ten lines"), _("Clear ten lines in one game.")),
        ("score-300", *_score_star(lower)),
        ("score-600", *_score_star(higher)),
        ("three-runs", _("Three clean games"), three_runs % {"count": Count(clean)}),
    ]


def _score_star(score: int) -> tuple[str, str]:
    values = {"count": Count(score)}
    return (
        ngettext("%(count)s point", "%(count)s points", score) % values,
        ngettext("Reach %(count)s point.", "Reach %(count)s points.", score) % values,
    )
