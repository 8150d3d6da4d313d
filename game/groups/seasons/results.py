"""Single results, for news and a member's page."""

from collections.abc import Sequence
from datetime import UTC

from django.db.models import QuerySet

from game import clock, models
from game.groups.seasons import months
from game.groups.seasons.sight import sights_of
from game.players.membership import may_see_results_of_others


def recent_results(places: Sequence[models.Member], since: int, most: int) -> list[models.DailyResult]:
    """The others', newest first. Ask the viewer's `Sight` before telling a score."""
    open_groups = [place.group_id for place in places if may_see_results_of_others(place)]
    results = models.DailyResult.objects.filter(
        group_id__in=open_groups,
        day__gte=clock.date_at(max(since, 0), UTC) - 4 * months.ONE_DAY,
        ended__gt=since,
        member__player__isnull=False,
    )
    return list(results.exclude(member__in=places).select_related("member").order_by("-ended")[:most])


def results_of(viewer: models.Member, member: models.Member, most: int) -> list[models.DailyResult]:
    """Those whose scores the viewer may see, newest first."""
    return list(_seen(viewer, member).select_related("run").order_by("-day")[:most])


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


def _seen(viewer: models.Member, member: models.Member) -> QuerySet[models.DailyResult]:
    results = member.daily_results.all()
    if member.pk == viewer.pk:
        return results
    if not may_see_results_of_others(viewer):
        return results.none()
    sight = sights_of([viewer])[viewer.pk]
    open_days = results.filter(day__gte=months.first_open_day()).values_list("day", flat=True)
    return results.exclude(day__in=[day for day in open_days if not sight.shows(day)])
