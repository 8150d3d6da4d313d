"""What the core, the roster and the daily game ask of seasons."""

from datetime import date
from typing import Any

from game import models
from game.groups.roster.parts import GroupPart
from game.groups.seasons import audit, counting, daily, merging, months, tallies
from game.rules.run import Run
from game.store.database.steps import in_groups
from game.store.tasks import HeldTask
from game.together.daily.people import KnowsPeople


class Seasons(GroupPart, KnowsPeople):
    urls = "game.groups.seasons.urls"

    merge_members = staticmethod(merging.merge_members)
    note_runs_replaced = staticmethod(counting.follow_kept_copies)
    note_late_help = staticmethod(counting.follow_late_help)
    audit = staticmethod(audit.audit)
    people_on = staticmethod(daily.people_on)
    people_address = staticmethod(daily.address_for)

    def note_ending(self, run_id: int, run: Run, at: int) -> None:
        counting.count_run(run_id)

    def note_rescue(self, source_id: int, run_id: int) -> None:
        counting.count_run(run_id)

    def note_joining(self, member: models.Member) -> None:
        counting.count_open_days(member.player_id or 0)

    def merge(self, task: HeldTask, target_id: int) -> None:
        """The other device may have played a day that is still open."""
        with task.step():
            counting.count_open_days(target_id)

    def export(self, player_id: int) -> dict[str, Any]:
        """For the player to read. A file adds nothing to a group."""
        results = models.DailyResult.objects.filter(member__player_id=player_id).order_by("group_id", "day")
        rows: list[tuple[str, date, str | None, int, bool]]
        rows = list(results.values_list("group__title", "day", "run__uuid", "score", "is_clean"))
        keys = ("group", "day", "run", "score", "is_clean")
        return {"group_dailies": [dict(zip(keys, row, strict=True)) for row in rows]} if rows else {}

    def expire(self) -> None:
        """For groups whose pages nobody opens."""
        recent = models.DailyResult.objects.filter(day__gte=months.last_settled_day() - 7 * months.ONE_DAY)
        for some in in_groups(list(models.Group.objects.filter(pk__in=recent.values("group_id")))):
            tallies.catch_up(some)
