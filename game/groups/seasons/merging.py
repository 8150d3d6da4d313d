"""Two places turn out to be one person's. No place, winner or Climber of a finished season changes."""

from collections.abc import Sequence
from datetime import date

from game import clock, models
from game.groups.roster import places
from game.groups.seasons import months
from game.groups.seasons.counting import mark_climbs
from game.groups.seasons.scoring import above_usual
from game.groups.seasons.tables import open_table, people_in
from game.groups.seasons.tallies import read_months


def merge_members(kept: models.Member, dropped: models.Member) -> None:
    """In a month that can still change, the first result of each day stands."""
    models.Season.objects.filter(group_id=kept.group_id).delete()
    first_open = months.first_open_month()
    for member in (kept, dropped):
        _note_climbs(member, first_open)
    _set_aside_second_places(kept, dropped, first_open)
    both = models.DailyResult.objects.filter(member__in=[kept, dropped])
    days: set[date] = set()
    for result_id, day in list(both.order_by("ended", "pk").values_list("pk", "day")):
        if day in days:
            both.filter(pk=result_id).delete()
        days.add(day)
    both.update(member=kept)
    mark_climbs(kept.pk, first_open)


def due_climbs(results: Sequence[models.DailyResult]) -> list[bool]:
    """Takes all of one member's results in order, and says which should be above their usual score."""
    verdicts = above_usual((result.score, result.is_clean) for result in results)
    noted = (result.climb_before_merge for result in results)
    return [verdict if before is None else before for verdict, before in zip(verdicts, noted, strict=True)]


def _note_climbs(member: models.Member, first_open: date) -> None:
    """After the merge, nothing else tells which scores a finished month's climbs rested on."""
    results = list(member.daily_results.filter(day__lt=first_open).order_by("day"))
    climbs = [result.pk for result, is_climb in zip(results, due_climbs(results), strict=True) if is_climb]
    member.daily_results.filter(day__lt=first_open).update(climb_before_merge=False)
    member.daily_results.filter(pk__in=climbs).update(climb_before_merge=True)


def _set_aside_second_places(kept: models.Member, dropped: models.Member, first_open: date) -> None:
    """They keep one line of each finished month. Their other results become those of a player who left."""
    played = {
        each: set(each.daily_results.filter(day__lt=first_open).dates("day", "month"))
        for each in (kept, dropped)
    }
    people = people_in([kept.group_id], present_at=1)[kept.group_id]
    theirs = {}
    for (_, month), read in read_months(
        [(kept.group_id, each) for each in played[kept] | played[dropped]]
    ).items():
        table = open_table(kept, month, people, read.tallies())
        lines = [*table.winners, *table.climbers, *table.lines]
        theirs[month] = next((line.person.id for line in lines if line.person.id in (kept.pk, dropped.pk)), 0)
    for member, own_months in played.items():
        if others := [month for month in own_months if theirs[month] != member.pk]:
            nobody = places.new_place(kept.group, plays=member.plays)
            nobody.left = member.left or clock.now()
            nobody.save(update_fields=["left"])
            for month in others:
                member.daily_results.filter(day__range=(month, months.last_day_of(month))).update(
                    member=nobody
                )
