"""What the core asks of puzzles. Marks and endless results are in the runs, so only the own list is here."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from django.db.models import Count, Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from game import clock, models
from game.adventure.pages import stage_id_of
from game.limits import sizes
from game.players.transfer.export_file import Time
from game.puzzles import pages
from game.puzzles.codes import DamagedCode, revision_in
from game.puzzles.endless import is_endless
from game.puzzles.journey import journey
from game.puzzles.own import add_rows, rows_of
from game.store.endless_start import LEVELS
from game.store.kinds import Feature, Section, StandIn
from game.store.tasks import HeldTask

_ROUTES = (
    *("puzzles", "puzzle", "endless", "shared-puzzle", "offline-puzzles", "offline-puzzle", "study"),
    *("adventure", "stage", "offline-adventure", "offline-stage"),
)


class _SavedPuzzle(msgspec.Struct):
    code: str
    created: Time = 0
    dismissed: bool = False


class _Saved(msgspec.Struct):
    own_puzzles: list[_SavedPuzzle] = []


class Puzzles(Feature):
    urls = "game.puzzles.urls"
    stand_ins = (
        StandIn("puzzles/", "offline-puzzles"),
        StandIn(r"puzzles/(shared/)?[\w-]+/", "offline-puzzle"),
    )
    sections = (Section(_("Puzzles"), "puzzle", _ROUTES),)

    def export(self, player_id: int) -> dict[str, Any]:
        rows = rows_of(player_id).values_list("code", "created", "dismissed")
        return {"own_puzzles": [_SavedPuzzle(*row) for row in rows]} if rows else {}

    def stage_import(self, saved: Mapping[str, Any], task: HeldTask) -> None:
        """The file's editions arrive after this, so a code is checked for damage alone."""
        rows = []
        for number, puzzle in enumerate(msgspec.convert(saved, _Saved).own_puzzles[: sizes.OWN_PUZZLES_KEPT]):
            if damage := _damage_in(puzzle.code):
                raise msgspec.ValidationError(f"{damage} - at `$.own_puzzles[{number}].code`")
            created = min(puzzle.created, clock.now())
            rows.append(models.OwnPuzzle(code=puzzle.code, created=created, dismissed=puzzle.dismissed))
        if rows:
            with task.step():
                add_rows(task.player_id, rows)

    def merge(self, task: HeldTask, target_id: int) -> None:
        if rows := list(rows_of(task.player_id)):
            with task.step():
                add_rows(target_id, rows)

    def active_players(self, since: int) -> list[Exists]:
        return [Exists(models.OwnPuzzle.objects.filter(player=OuterRef("pk"), created__gte=since))]

    def audit(self) -> Iterator[str]:
        sound = Q(level=0, first_tries=0) | Q(level__range=(1, LEVELS), first_tries__gte=0, setup_id__gt="")
        for run, level, count in models.Run.objects.exclude(sound).values_list(
            "uuid", "level", "first_tries"
        ):
            yield f"run {run}: it cannot be an endless puzzle of level {level} after {count} first tries"
        rows = models.OwnPuzzle.objects.all()
        for pk, player_id, code in rows.order_by("pk").values_list("pk", "player_id", "code").iterator():
            if damage := _damage_in(code):
                yield f"own puzzle {pk} of player {player_id}: {damage}"
        counts = rows.values_list("player_id").annotate(count=Count("pk"))
        for player_id, count in counts.filter(count__gt=sizes.OWN_PUZZLES_KEPT):
            yield f"player {player_id} has {count} own puzzles, and the limit is {sizes.OWN_PUZZLES_KEPT}"

    def badges(self, runs: Sequence[models.Run]) -> Mapping[int, str]:
        endless = {run.pk: pages.endless_title(run.level) for run in runs if is_endless(run)}
        known = {run.pk: journey().by_setup.get(run.setup_id) for run in runs if run.setup_id}
        return endless | {pk: pages.title_of(puzzle) for pk, puzzle in known.items() if puzzle}

    def page_data(self, run: models.Run) -> dict[str, Any]:
        return {"puzzle": pages.about_run(run)} if run.setup_id and not stage_id_of(run) else {}


def _damage_in(code: str) -> str:
    try:
        revision_in(code)
    except DamagedCode as error:
        return str(error)
    return ""
