"""Moves one player's runs and records to another, for a device link or an import. No history is lost.

One short transaction decides a merge and marks both players as busy. Nothing else can then change or show
their data, so the rest is worked out with no lock and written in steps. After a crash, the steps go on where
they stopped.
"""

import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from game import clock, models
from game.limits import sizes
from game.players.membership import check_groups_fit
from game.players.transfer.clashes import Verdict, judge, plain_copies
from game.store import kinds, log, storage
from game.store.database.steps import ROWS_PER_STEP, in_groups
from game.store.players import close_player
from game.store.records import move_records
from game.store.replay import BrokenLog, Replay
from game.store.summaries import Summary, write_summaries
from game.store.tasks import HeldTask, State

_CLASHES_PER_STEP = 10
_DROPPED = "dropped"


class _Clash(NamedTuple):
    incoming: models.Run
    verdict: Verdict
    recounted: Summary | None


def check_room(source_id: int, target_id: int, on_progress: Callable[[], None] = lambda: None) -> None:
    """Raises Declined if the two together would be over a limit. Call it with no lock held."""
    check_groups_fit(source_id, target_id)
    storage.check_revisions(storage.revisions_of(target_id), storage.revisions_of(source_id))
    held_runs, held_commands = storage.count_runs(target_id), storage.add_up(target_id).commands
    runs = _played(source_id).count() + _unplayed(source_id, target_id).count()
    commands = storage.add_up(source_id).commands
    if held_runs + runs > sizes.RUNS_PER_PLAYER or held_commands + commands > sizes.COMMANDS_PER_PLAYER:
        for some in in_groups(_ids(_played(source_id).filter(_clashes_with(target_id)))):
            for incoming in models.Run.objects.filter(pk__in=some):
                verdict = judge(incoming, target_id, on_progress)
                if verdict.rival:
                    runs, commands = runs - 1, commands - (verdict.rival if verdict.is_kept else incoming).seq
    if runs:
        storage.check_runs(held_runs + runs)
    if commands:
        storage.check_commands(held_commands + commands)


def begin_merge(task: HeldTask, target_id: int) -> None:
    """Call it in a transaction that holds the locks of both players."""
    task.update(State.MERGING, target_id=target_id)  # First, as whoever takes it over locks it first too.
    close_player(task.player_id)
    models.Player.objects.filter(pk=target_id).update(is_busy=True)


def merge(task: HeldTask) -> int:
    """Returns how many runs were new or longer. The task is then to delete what is left of its player."""
    source_id, target_id = task.player_id, task.target_id or 0
    gained = 0
    for some in in_groups(_ids(_played(source_id).exclude(_clashes_with(target_id))), 2 * ROWS_PER_STEP):
        with task.step():
            gained += models.Run.objects.filter(pk__in=some).update(player_id=target_id)
    # One of these may be on show, about to get its first move. It must not become the current run.
    for some in in_groups(_ids(_unplayed(source_id, target_id))):
        with task.step():
            models.Run.objects.filter(pk__in=some).update(player_id=target_id, touched=0)
    for some in in_groups(_ids(_played(source_id))):
        copies = plain_copies(some, target_id)
        with task.step():
            _drop(copies)
    for some in in_groups(_ids(_played(source_id)), _CLASHES_PER_STEP):
        gained += _settle_clashes(task, some, target_id)
    move_records(source_id, target_id, task)
    for feature in kinds.features:
        feature.merge(task, target_id)
    with task.step():
        models.Player.objects.filter(pk=target_id).update(is_busy=False, commands=None, merged=clock.now())
        task.update(State.DELETING, target_id=None)
    return gained


def _played(player_id: int) -> QuerySet[models.Run]:
    return models.Run.objects.filter(player_id=player_id, seq__gt=0)


def _unplayed(source_id: int, target_id: int) -> QuerySet[models.Run]:
    return models.Run.objects.filter(player_id=source_id, seq=0).exclude(
        Q(kind=_DROPPED) | _clashes_with(target_id)
    )


def _clashes_with(target_id: int) -> Exists:
    return Exists(models.Run.objects.filter(player_id=target_id, uuid=OuterRef("uuid")))


def _ids(runs: QuerySet[models.Run]) -> list[int]:
    return sorted(runs.values_list("pk", flat=True))


def _settle_clashes(task: HeldTask, run_ids: list[int], target_id: int) -> int:
    gained = 0
    clashes: dict[str, _Clash] = {}

    def write() -> None:
        with task.step():
            for clash in clashes.values():
                _write_clash(clash, task.player_id, target_id)
        clashes.clear()

    for incoming in list(models.Run.objects.filter(pk__in=run_ids).order_by("pk")):
        verdict = judge(incoming, target_id, task.keep_holding)
        if verdict.uuid in clashes:  # It must be judged against the run that is about to take that id.
            write()
            verdict = judge(incoming, target_id, task.keep_holding)
        is_recounted = verdict.is_kept and verdict.shared > incoming.forked_at
        recounted = _recount(incoming, verdict.shared, task) if is_recounted else None
        clashes[verdict.uuid] = _Clash(incoming, verdict, recounted)
        gained += verdict.is_kept
    write()
    return gained


def _recount(run: models.Run, shared: int, task: HeldTask) -> Summary | None:
    """Statistics count the commands that two histories share once."""
    run.forked_at, run.forked_ms = shared, log.read_commands(run.pk, shared - 1, shared)[0].ms
    replay = Replay(Summary.of(run))
    with suppress(BrokenLog):  # `verify` reports it. The merge must end all the same.
        for command in log.stream_commands(run.pk, run.seq):
            replay.take(command)
            task.keep_holding()
        return replay.summary
    return None


def _drop(kept_by_dropped: dict[int, int]) -> None:
    """No later step picks them up, and their logs go when the source does."""
    for feature in kinds.features:
        feature.note_runs_replaced(kept_by_dropped)
    models.Run.objects.filter(pk__in=kept_by_dropped).update(seq=0, kind=_DROPPED)


def _write_clash(clash: _Clash, source_id: int, target_id: int) -> None:
    incoming, verdict, recounted = clash
    rival, runs = verdict.rival, models.Run.objects
    kept = rival if rival and not verdict.is_kept else incoming
    if recounted:
        write_summaries([recounted])
    if rival:
        dropped = rival if verdict.is_kept else incoming
        _drop({dropped.pk: kept.pk})
        kept.ms, kept.touched = max(rival.ms, incoming.ms), max(rival.touched, incoming.touched)
        if dropped.seq:
            kept.created = min(rival.created, incoming.created)
        runs.filter(pk=dropped.pk).update(player_id=source_id, uuid=str(uuid.uuid4()))
    changed = {name: getattr(kept, name) for name in ("ms", "touched", "created", "forked_at", "forked_ms")}
    runs.filter(pk=kept.pk).update(player_id=target_id, uuid=verdict.uuid, **changed)
