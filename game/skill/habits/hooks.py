"""What the core asks of reports. Each belongs to its run, and so moves and goes with it."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from django.db.models import Count

from game import models
from game.limits import reports as limits
from game.skill.habits import keeping
from game.skill.habits.reports import FaultyReport, Report, check
from game.store.database.steps import in_groups
from game.store.editions import edition_at
from game.store.kinds import Feature
from game.store.setups import IS_GAME
from game.store.tasks import HeldTask


class _Saved(msgspec.Struct):
    game_reports: list[Report] = []


class Habits(Feature):
    urls = "game.skill.habits.urls"

    def export(self, player_id: int) -> dict[str, Any]:
        rows = keeping.reports_of(player_id).select_related("run")
        return {"game_reports": [_saved(row) for row in rows]} if rows else {}

    def stage_import(self, saved: Mapping[str, Any], task: HeldTask) -> None:
        """A game that was not staged is the player's already, and their browser judges it if none has."""
        reports = msgspec.convert(saved, _Saved).game_reports[: limits.REPORTS_KEPT]
        staged = models.Run.objects.filter(IS_GAME, player_id=task.player_id)
        for some in in_groups(list(enumerate(reports))):
            runs = {run.uuid: run for run in staged.filter(uuid__in=[report.run for _, report in some])}
            rows = {}
            for number, report in some:
                if run := runs.get(report.run):
                    if fault := _fault_in(report, run):
                        raise msgspec.ValidationError(f"{fault} - at `$.game_reports[{number}]`")
                    rows[run.pk] = keeping.row_for(run.pk, report)
            with task.step():
                keeping.write(rows.values())

    def note_runs_replaced(self, kept_by_dropped: Mapping[int, int]) -> None:
        """The dropped log is the start of the kept one, so the report on the later ending holds."""
        rows = models.GameReport.objects.in_bulk([*kept_by_dropped, *kept_by_dropped.values()])
        for dropped, kept in kept_by_dropped.items():
            row = rows.get(dropped)
            if row and (kept not in rows or rows[kept].seq < row.seq):
                row.run_id = kept
                keeping.write([row])
        models.GameReport.objects.filter(pk__in=kept_by_dropped).delete()

    def merge(self, task: HeldTask, target_id: int) -> None:
        for some in in_groups(keeping.beyond_limit(target_id)):
            with task.step():
                models.GameReport.objects.filter(pk__in=some).delete()

    def audit(self) -> Iterator[str]:
        rows = models.GameReport.objects.all()
        for row in rows.select_related("run").order_by("pk").iterator():
            try:
                fault = _fault_in(msgspec.convert(_saved(row), Report), row.run)
            except msgspec.DecodeError as error:
                fault = str(error)
            if fault:
                yield f"run {row.run.uuid}: its report is faulty: {fault}"
        counts = (
            rows.filter(run__player__is_busy=False).values_list("run__player_id").annotate(count=Count("pk"))
        )
        for player_id, count in counts.filter(count__gt=limits.REPORTS_KEPT):
            yield f"player {player_id} has {count} reports, and the limit is {limits.REPORTS_KEPT}"


def _saved(row: models.GameReport) -> dict[str, Any]:
    figures = {"run": row.run.uuid, "seq": row.seq, "accuracy": row.accuracy, "hands": row.hands}
    return figures | {"habits": msgspec.json.decode(row.habits)}


def _fault_in(report: Report, run: models.Run) -> str:
    if run.has_goal or report.seq > run.seq:
        return "The report is of an ending that its game does not have."
    try:
        check(report, edition_at(run.revision))
    except FaultyReport as fault:
        return str(fault)
    return ""
