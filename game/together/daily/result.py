"""A finished daily game in words, and as a picture to share that gives nothing of its pieces away."""

from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game import models
from game.formats import figure, written_date
from game.together.daily import service
from game.together.daily.marks import Marks
from game.together.ranking import place_among

MEDAL_NAMES = {
    "bronze": gettext_lazy("Bronze"),
    "silver": gettext_lazy("Silver"),
    "gold": gettext_lazy("Gold"),
}

_SQUARES_IN_A_ROW = 5
_ROW_EMOJI = (("🟧", "🥉"), ("🟦", "🥈"), ("🟨", "🥇"))
_EMPTY_SQUARE = "⬜"


def picture(marks: Marks, score: int) -> list[str]:
    """A row for each medal, filled as far as the score got from the mark before it."""
    rows = []
    for (start, end), (square, medal) in zip(pairwise((0, *marks)), _ROW_EMOJI, strict=True):
        filled = min(max(score - start, 0) * _SQUARES_IN_A_ROW // (end - start), _SQUARES_IN_A_ROW)
        rows.append((square * filled).ljust(_SQUARES_IN_A_ROW, _EMPTY_SQUARE) + medal * (score >= end))
    return rows


def headline(marks: Marks, score: int) -> str:
    won = {"bronze": _("Bronze medal"), "silver": _("Silver medal"), "gold": _("Gold medal")}
    return won.get(marks.medal_for(score), "")


def next_medal(marks: Marks, score: int) -> str:
    if score >= marks.gold:
        return ""
    short = next(mark for mark in marks if mark > score) - score
    words = {
        "": ngettext("%(count)s point short of bronze", "%(count)s points short of bronze", short),
        "bronze": ngettext("%(count)s point short of silver", "%(count)s points short of silver", short),
        "silver": ngettext("%(count)s point short of gold", "%(count)s points short of gold", short),
    }
    return words[marks.medal_for(score)] % {"count": figure(short)}


def rank(daily: models.Daily, attempt: models.Attempt) -> str:
    """Where the score stands in the day's ranking, or would if it were posted."""
    if not attempt.posted and service.why_unranked(attempt):
        return ""
    entries = service.entries_of(daily)
    # Translators: %(place)s is a bare number, such as 2.
    words = _("Ranked %(place)s of %(all)s") if attempt.posted else _("Would rank %(place)s of %(all)s")
    everyone = entries.count() + (not attempt.posted)
    return words % {"place": figure(place_among(entries, attempt.score)), "all": figure(everyone)}


def text_to_share(title: str, marks: Marks, attempt: models.Attempt, in_a_row: int, address: str) -> str:
    day, score = written_date(attempt.daily.day, "short"), attempt.score
    points = (
        ngettext("%(count)s point", "%(count)s points", score)
        if attempt.is_clean
        else ngettext(
            "%(count)s point (undo, hints or practice)", "%(count)s points (undo, hints or practice)", score
        )
    )
    lines = [_("Block Fit daily %(game)s, %(day)s") % {"game": title, "day": day}]
    lines += [points % {"count": figure(score)}, *picture(marks, score)]
    if in_a_row > 1:
        days = ngettext("%(count)s day in a row", "%(count)s days in a row", in_a_row)
        lines.append("🔥 " + days % {"count": figure(in_a_row)})
    return "\n".join([*lines, address])
