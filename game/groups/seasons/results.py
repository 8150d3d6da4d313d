"""Two members' daily games against each other."""

from game import models
from game.players.membership import may_see_results_of_others


def record_between(viewer: models.Member, other: models.Member) -> tuple[int, int, int]:
    """The days that the viewer won, lost and drew. They have finished every day that both played."""
    if viewer.pk == other.pk or not may_see_results_of_others(viewer):
        return 0, 0, 0
    own, theirs = (
        {day: score if is_clean else -1 for day, score, is_clean in rows}
        for rows in (each.daily_results.values_list("day", "score", "is_clean") for each in (viewer, other))
    )
    leads = [own[day] - theirs[day] for day in own.keys() & theirs.keys()]
    return sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads), leads.count(0)
