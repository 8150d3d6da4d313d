"""Whether a player is getting better, in one sentence and one chart."""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import models
from game.formats import figure
from game.pages.chart import Chart, line_chart
from game.players.earlier_tries import EarlierTry
from game.skill.rating.standing import SETTLED_AFTER, Standing

Scored = Sequence[models.Run | EarlierTry]

MATCHES_CHARTED = 60
_FEWEST_AVERAGED, _MOST_AVERAGED = 2, 5
_STEADY_WITHIN = 15
"""Rating points. It is about what one match moves a settled rating by."""
_LEAST_RATING_SPAN = 100


class Answer(NamedTuple):
    words: str
    is_rising: bool = False
    is_known: bool = True
    """False while the words only say how many more games it takes."""


def leads_with_rating(standing: Standing, runs: Scored) -> bool:
    """A rating answers best, until the player has gone back to playing alone."""
    since = sum(run.created > standing.latest_at for run in _finished(runs))
    return standing.rating is not None and since < _MOST_AVERAGED


def rating_answer(standing: Standing) -> Answer:
    now, before = standing.history[-1], standing.earlier_rating
    values = {"now": figure(now), "before": figure(before or 0)}
    if not standing.is_settled:
        return Answer(_("Your rating is about %(now)s, and still settling.") % values)
    if before is None:
        return Answer(_("Your rating is %(now)s.") % values)
    if abs(now - before) <= _STEADY_WITHIN:
        return Answer(_("Your rating is steady at %(now)s.") % values)
    if now > before:
        return Answer(_("Your rating is %(now)s, up from %(before)s.") % values, is_rising=True)
    return Answer(_("Your rating is %(now)s, down from %(before)s.") % values)


def rating_chart(standing: Standing) -> Chart | None:
    ratings = standing.history[-MATCHES_CHARTED:]
    if len(ratings) < 2:
        return None
    unsettled = range(SETTLED_AFTER - 1 - (len(standing.history) - len(ratings)))
    # A narrow scale would make a slope of a few points.
    middle, half = (min(ratings) + max(ratings)) // 2, _LEAST_RATING_SPAN // 2
    return line_chart(ratings, middle - half, middle + half, hollow=unsettled)


def score_answer(runs: Scored) -> Answer:
    """It holds the average of the latest finished games against that of as many before them."""
    scores = [run.score for run in _finished(runs)]
    count = min(_MOST_AVERAGED, len(scores) // 2)
    if count < _FEWEST_AVERAGED:
        needed = 2 * _FEWEST_AVERAGED - len(scores)
        words = ngettext(
            "Finish %(count)s more game to see if you are getting better.",
            "Finish %(count)s more games to see if you are getting better.",
            needed,
        )
        return Answer(words % {"count": figure(needed)}, is_known=False)
    now, before = round(mean(scores[-count:])), round(mean(scores[-2 * count : -count]))
    values = {"now": figure(now), "before": figure(before)}
    if now > before:
        return Answer(_("Lately your average is %(now)s, up from %(before)s.") % values, is_rising=True)
    if now < before:
        return Answer(_("Lately your average is %(now)s, down from %(before)s.") % values)
    return Answer(_("Your average is steady at %(now)s.") % values)


def score_chart(runs: Scored) -> Chart | None:
    """The line leaves out a last game that is still being played, which would look like a fall."""
    if len(runs) < 2:
        return None
    hollow = {index for index, run in enumerate(runs) if run.practice or run.assisted}
    is_unfinished = isinstance(runs[-1], models.Run) and not runs[-1].over
    return line_chart([run.score for run in runs], 0, hollow=hollow, is_last_apart=is_unfinished)


def _finished(runs: Scored) -> list[models.Run]:
    return [run for run in runs if isinstance(run, models.Run) and run.over]
