"""Enters members' first tries in their groups. It writes a member's own rows, and locks no group."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta, timezone

from django.db.models import F

from game import clock, models
from game.groups.roster.locks import announce
from game.groups.seasons import months
from game.groups.seasons.scoring import USUAL_OF, above_usual
from game.together.daily.attempts import standing


def count_run(run_id: int) -> None:
    """For a run that has ended. It costs one query unless that was a daily game of the player's group."""
    places = models.Member.objects.filter(
        plays=True, player__attempts__run_id=run_id, group__slug=F("player__attempts__daily__slug")
    )
    count_open_days(places.select_related("group"))


def count_open_days(places: Iterable[models.Member]) -> None:
    """Takes places of one player, whose lock is held."""
    places = [place for place in places if place.plays and place.player_id]
    if not places:
        return
    ended = models.Attempt.objects.filter(
        player_id=places[0].player_id or 0,
        ended__gt=0,
        daily__imported=False,
        daily__slug__in={place.group.slug for place in places},
        daily__day__gte=months.first_open_day(),
    )
    tries: dict[models.Daily, list[models.Attempt]] = {}
    for attempt in ended.select_related("daily", "run").order_by("daily__day"):
        tries.setdefault(attempt.daily, []).append(attempt)
    for first in filter(None, map(standing, tries.values())):
        for place in places:
            if place.group.slug == first.daily.slug and _may_count(first, place):
                _enter(first, place)


def _may_count(attempt: models.Attempt, place: models.Member) -> bool:
    """From the day of joining on, as that day was where they played."""
    zone = timezone(timedelta(minutes=attempt.utc_offset or 0))
    return not attempt.imported and attempt.daily.day >= clock.date_at(place.joined, zone)


def _enter(attempt: models.Attempt, place: models.Member) -> None:
    """Of two tries, the first to end stands. One game never counts for two places in a group."""
    day, results = attempt.daily.day, models.DailyResult.objects.filter(group_id=place.group_id)
    if place.daily_results.filter(day=day, ended__lte=attempt.ended).exists():
        return
    if twin := results.filter(run_id=attempt.run_id).select_related("member").first():
        if twin.member.player_id:
            return
        twin.delete()  # They left and came back.
        mark_climbs(twin.member_id, day)
    result = {name: getattr(attempt, name) for name in ("run_id", "ended", "score", "is_clean")}
    results.update_or_create(group_id=place.group_id, member=place, day=day, defaults=result)
    mark_climbs(place.pk, day)
    # There is none, unless the clock has been set back.
    models.Season.objects.filter(group_id=place.group_id, through__gte=day).delete()
    announce(place.group_id)


def mark_climbs(member_id: int, since: date = date.min) -> None:
    """A result that arrives late changes what was usual for those after it."""
    own = models.DailyResult.objects.filter(member_id=member_id)
    before = own.filter(day__lt=since, is_clean=True).order_by("-day")[:USUAL_OF]
    results = [*reversed(before), *own.filter(day__gte=since).order_by("day")]
    for result, verdict in zip(results, above_usual((r.score, r.is_clean) for r in results), strict=True):
        if result.day >= since and result.is_above_usual != verdict:
            own.filter(pk=result.pk).update(is_above_usual=verdict)


def merge_members(kept: models.Member, dropped: models.Member) -> None:
    """On a day that both played, the first to end stands, and the group's months are added up afresh."""
    both = models.DailyResult.objects.filter(member__in=[kept, dropped])
    days: set[date] = set()
    for result_id, day in list(both.order_by("ended", "pk").values_list("pk", "day")):
        if day in days:
            both.filter(pk=result_id).delete()
        days.add(day)
    both.update(member=kept)
    mark_climbs(kept.pk)
    models.Season.objects.filter(group_id=kept.group_id).delete()


def follow_kept_copies(kept_by_dropped: Mapping[int, int]) -> None:
    results = models.DailyResult.objects
    for run_id in set(results.filter(run_id__in=kept_by_dropped).values_list("run_id", flat=True)):
        results.filter(run_id=run_id).update(run_id=kept_by_dropped[run_id or 0])
