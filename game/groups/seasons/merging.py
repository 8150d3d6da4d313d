"""Two places turn out to be one person's. No place in a finished season moves."""

from datetime import date

from django.db.models import QuerySet

from game import models
from game.groups.roster import places
from game.groups.seasons import months
from game.groups.seasons.counting import mark_climbs
from game.groups.seasons.scoring import Tally
from game.groups.seasons.tallies import read_months


def merge_members(kept: models.Member, dropped: models.Member) -> None:
    """In a month that can still change, the first result of each day stands."""
    _set_aside_second_places(kept, dropped)
    both = models.DailyResult.objects.filter(member__in=[kept, dropped])
    days: set[date] = set()
    for result_id, day in list(both.order_by("ended", "pk").values_list("pk", "day")):
        if day in days:
            both.filter(pk=result_id).delete()
        days.add(day)
    both.update(member=kept)
    mark_climbs(kept.pk)
    models.Season.objects.filter(group_id=kept.group_id).delete()


def _set_aside_second_places(kept: models.Member, dropped: models.Member) -> None:
    """Where a finished month has both, the better is theirs, and the other is that of a player who left."""
    shared = _finished_months(kept) & _finished_months(dropped)
    if not shared:
        return
    nobody = places.new_place(kept.group)
    nobody.left = min(each.left for each in (nobody, kept, dropped) if each.left)
    nobody.save(update_fields=["left"])
    for (_group_id, month), read in read_months([(kept.group_id, month) for month in shared]).items():
        tallies, end = read.tallies(), months.end_of(month)
        standing = {
            each: (not 0 < each.left < end, tallies.get(each.pk, Tally()).points) for each in (dropped, kept)
        }
        _results_in(min(standing, key=standing.__getitem__), month).update(member=nobody)
    mark_climbs(nobody.pk)


def _finished_months(member: models.Member) -> set[date]:
    finished = member.daily_results.filter(day__lt=months.month_of(months.first_open_day()))
    return set(finished.dates("day", "month"))


def _results_in(member: models.Member, month: date) -> QuerySet[models.DailyResult]:
    return member.daily_results.filter(day__range=(month, months.last_day_of(month)))
