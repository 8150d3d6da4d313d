"""Removes the rows of a player whom no device points to, a few at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import CASCADE, OuterRef, Subquery

from game import models
from game.live import hub
from game.store import kinds
from game.store.database import sql
from game.store.database.steps import COMMANDS_PER_STEP, ROWS_PER_STEP, own_turn
from game.store.tasks import HeldTask

_COMMANDS_PER_DELETE = 2 * COMMANDS_PER_STEP
_JOURNAL_ATTEMPTS = 5


def erase(task: HeldTask) -> None:
    """Raises TakenOver."""
    with task.step():
        player = models.Player.objects.get(pk=task.player_id)
    with _leaving_no_trace():
        for feature in kinds.features:
            feature.erase(task)
        while runs := _next_runs(player):
            hub.sessions.forget(player.key, [uuid for _, uuid, _ in runs])
            _erase_runs(task, runs)
        slugs = set(player.endings.values_list("slug", flat=True).distinct())
        # By seed, as the ORM spells out a list of composite keys very slowly.
        while seeds := list(player.endings.values_list("seed", flat=True)[:ROWS_PER_STEP]):
            with task.step():
                player.endings.filter(slug__in=slugs, seed__in=seeds).delete()
        for relation in models.Player._meta.related_objects:
            if relation.on_delete is CASCADE and relation.one_to_many:
                rows = relation.field.model._default_manager.filter(**{relation.field.name: player})
                while keys := list(rows.values_list("pk", flat=True)[:ROWS_PER_STEP]):
                    with task.step():
                        rows.model._default_manager.filter(pk__in=keys).delete()
        with task.step():
            player.delete()
    hub.forget_player(player.key)


def _next_runs(player: models.Player) -> list[tuple[int, str, int]]:
    """One step's worth, each with the length of what is left of its log."""
    newest = models.Command.objects.filter(run=OuterRef("pk")).order_by("-seq").values("seq")[:1]
    runs: list[tuple[int, str, int]] = []
    commands = 0
    for run_id, uuid, length in player.runs.order_by("uuid").values_list("pk", "uuid", Subquery(newest))[
        :ROWS_PER_STEP
    ]:
        commands += length or 0
        if runs and commands > _COMMANDS_PER_DELETE:
            break
        runs.append((run_id, uuid, length or 0))
    return runs


def _erase_runs(task: HeldTask, runs: list[tuple[int, str, int]]) -> None:
    for run_id, _, length in runs:
        for kept in range(length - _COMMANDS_PER_DELETE, 0, -_COMMANDS_PER_DELETE):
            with task.step():
                models.Command.objects.filter(run_id=run_id, seq__gt=kept).delete()
                models.Checkpoint.objects.filter(run_id=run_id, seq__gt=kept).delete()
    with task.step():
        models.Run.objects.filter(pk__in=[run_id for run_id, _, _ in runs]).only("pk").delete()


@contextmanager
def _leaving_no_trace() -> Iterator[None]:
    """SQLite overwrites the freed pages, and then empties the journal that holds their old copies."""
    if connection.vendor != "sqlite":
        yield
        return
    sql.execute("PRAGMA secure_delete=ON")
    yield
    sql.execute("PRAGMA wal_checkpoint(PASSIVE)")
    # Emptying it stops all writers while it waits for readers, so it gives up at once on a long one.
    ((patience,),) = sql.fetch("PRAGMA busy_timeout")
    sql.execute("PRAGMA busy_timeout=50")
    try:
        for _ in range(_JOURNAL_ATTEMPTS):
            with own_turn():
                if not sql.fetch("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
                    break
    finally:
        sql.execute(f"PRAGMA busy_timeout={patience}")
