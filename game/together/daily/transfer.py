"""Daily results in export files, and when two players become one."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any

import msgspec
from django.db.models import Count, Q

from game import models
from game.limits import sizes
from game.store.database.steps import in_groups
from game.store.editions import edition_at
from game.store.setups import IS_GAME
from game.store.tasks import HeldTask
from game.together.daily import deals
from game.together.daily.attempts import first_result, settle, standing
from game.together.daily.days import days_played

_FIRST_DAY = date(1970, 1, 1)


class _SavedAttempt(msgspec.Struct):
    day: date
    run: str = ""
    utc_offset: Annotated[int, msgspec.Meta(ge=-16 * 60, le=16 * 60)] | None = None


class _Saved(msgspec.Struct):
    dailies: list[_SavedAttempt] = []
    days: list[date] | None = None


def export(player_id: int) -> dict[str, Any]:
    tries = defaultdict(list)
    played = models.Attempt.objects.filter(player_id=player_id, run__seq__gt=0)
    for attempt in played.select_related("run", "daily").order_by("id"):
        tries[attempt.daily_id].append(attempt)
    attempts = list(filter(None, map(standing, tries.values())))
    return {
        "dailies": [
            {
                "day": str(attempt.daily.day),
                "run": attempt.run.uuid,
                "score": attempt.score if attempt.ended else None,
                "posted": attempt.posted,
                "name": attempt.name,
                "utc_offset": attempt.utc_offset,
            }
            for attempt in attempts
        ],
        "marks": {each.run.uuid: deals.stored_marks(each.daily) for each in attempts if each.daily.gold},
        "days": sorted(days_played(player_id)),
    }


def stage(saved: Mapping[str, Any], task: HeldTask) -> None:
    """A file is believed only as to a result's day. The log gives its score, and the deal its marks."""
    read, latest = msgspec.convert(saved, _Saved), deals.latest_date()
    claimed = {each.run.lower(): each for each in read.dailies if _FIRST_DAY <= each.day <= latest}
    # A run that the player has already was not staged.
    device = models.Task.objects.filter(pk=task.player_id).values("token_hash")
    players = [
        task.player_id,
        *models.Device.objects.filter(pk__in=device).values_list("player_id", flat=True),
    ]
    for some in in_groups(
        [run for run in claimed if run.isascii() and run.isprintable()][: sizes.DAYS_PER_PLAYER]
    ):
        runs = models.Run.objects.filter(player_id__in=players, uuid__in=some, attempt=None)
        held = runs.filter(IS_GAME, kind="", mode="standard", born_practice=False)
        by_id = {run.uuid: run for run in sorted(held, key=lambda run: run.player_id == task.player_id)}
        in_file_order = [by_id[run_id] for run_id in some if run_id in by_id]
        results = [(run, first_result(run, task.keep_holding, with_other_runs=True)) for run in in_file_order]
        with task.step():
            for run, result in results:
                entry = claimed[run.uuid]
                models.Attempt.objects.create(
                    daily=deals.daily_dealing(edition_at(run.revision), entry.day, run.seed),
                    player_id=task.player_id,
                    run=run,
                    utc_offset=entry.utc_offset,
                    imported=True,
                    **result,
                )
    # Files from format 1's release have no `days`.
    days = {attempt.day for attempt in read.dailies} if read.days is None else set(read.days)
    _add_days(task, task.player_id, {day for day in days if day <= latest})


def merge(task: HeldTask, target_id: int) -> None:
    """Every try is kept, and of several at one deal the first to end stands."""
    _add_days(
        task,
        target_id,
        set(models.ImportedDay.objects.filter(player_id=task.player_id).values_list("day", flat=True)),
    )
    moved = models.Attempt.objects.filter(player_id=task.player_id, run__player_id=target_id)
    for some in in_groups(list(moved.values_list("pk", flat=True))):
        with task.step():
            models.Attempt.objects.filter(pk__in=some).update(player_id=target_id)
    counts = models.Attempt.objects.filter(player_id=target_id).values_list("daily_id")
    rivals = counts.annotate(tries=Count("pk"), known=Count("pk", filter=Q(posted=True) | Q(removed=True)))
    for unsettled in in_groups(list(rivals.filter(tries__gt=1, known__gt=0)), 20):
        with task.step():
            for daily_id, *_ in unsettled:
                settle(daily_id, target_id)


def follow_kept_copies(kept_by_dropped: Mapping[int, int]) -> None:
    """What was noted of a run goes on with the copy that is kept."""
    for dropped in models.Attempt.objects.filter(run_id__in=kept_by_dropped):
        kept = models.Attempt.objects.filter(run_id=kept_by_dropped[dropped.run_id]).first()
        if kept is None:
            run = models.Run.objects.get(pk=kept_by_dropped[dropped.run_id])
            result = {} if dropped.ended else first_result(run, with_other_runs=True)
            models.Attempt.objects.filter(pk=dropped.pk).update(run=run, **result)
        elif dropped.posted or dropped.removed:
            kept.removed = kept.removed or dropped.removed
            kept.name = kept.name if kept.posted else dropped.name
            kept.posted = kept.may_rank
            kept.save(update_fields=["removed", "name", "posted"])
        if kept:
            dropped.delete()


def _add_days(task: HeldTask, player_id: int, days: set[date]) -> None:
    """Beyond the limit, the earliest are left out."""
    held = days_played(player_id)
    newest = sorted(days - held.keys(), reverse=True)[: max(0, sizes.DAYS_PER_PLAYER - len(held))]
    for some in in_groups(newest):
        with task.step():
            models.ImportedDay.objects.bulk_create(
                models.ImportedDay(player_id=player_id, day=day) for day in some
            )
