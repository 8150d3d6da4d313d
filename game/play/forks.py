"""Forks: copies of a run up to one of its commands."""

from typing import NamedTuple

from django.db import connection

from game import clock, models
from game.limits import sizes
from game.rules.run import Run
from game.store import kinds, log, storage
from game.store.database.steps import COMMANDS_PER_STEP
from game.store.database.waiting import statement_deadline
from game.store.players import holding, lock_player_of
from game.store.summaries import Summary, write_summaries
from game.store.tasks import HeldTask, begin_staging


class LongFork(NamedTuple):
    """One too long to copy while a batch waits."""

    token_hash: str
    uuid: str
    source: Summary
    seq: int
    rewound: bool
    rescued: bool


def begin_fork(
    player_id: int, uuid: str, source: Summary, seq: int, *, rewound: bool, rescued: bool
) -> Summary:
    is_practice = bool(source.born_practice) or not rescued
    newest = log.read_commands(source.id, seq - 1, seq)
    row = models.Run.objects.create(
        player_id=player_id,
        uuid=uuid,
        edition_id=source.revision,
        mode=source.mode,
        seed=source.seed,
        setup=source.setup,
        setup_id=source.setup_id,
        level=source.level,
        first_tries=source.first_tries,
        match=source.match,
        kind=source.kind if rescued or source.match else "",
        born_practice=is_practice,
        practice=is_practice,
        forked_at=seq,
        forked_ms=newest[0].ms if newest else 0,
        rewound=rewound,
        created=newest[0].at if newest else clock.now(),
    )
    return Summary.of(row)


def summarise_fork(fork: Summary) -> Run:
    """Call it once the log is copied."""
    run = log.run_after(fork.edition, fork.id, fork.start(), fork.forked_at)
    for newest in log.read_commands(fork.id, fork.forked_at - 1, fork.forked_at):
        fork.show(newest, run)
    return run


def copy_long_fork(fork: LongFork) -> None:
    """Copies it to a staging player in steps, then hands it over whole. Call it in a thread of its own."""
    try:
        with statement_deadline(sizes.TRANSFER_STATEMENT_SECONDS):
            task = begin_staging(fork.token_hash)
            try:
                _copy(fork, task)
            finally:
                task.discard_if_staging()
    finally:
        connection.close()


def _copy(fork: LongFork, task: HeldTask) -> None:
    with task.step():
        copy = begin_fork(
            task.player_id, fork.uuid, fork.source, fork.seq, rewound=fork.rewound, rescued=fork.rescued
        )
    for after in range(0, fork.seq, COMMANDS_PER_STEP):
        with task.step():
            log.copy_log(fork.source.id, copy.id, after, min(after + COMMANDS_PER_STEP, fork.seq))
    with holding(lambda: lock_player_of(fork.token_hash)) as player:
        task.update(task.state)
        runs = models.Run.objects.filter(player_id=player.id if player else 0)
        # A source that is still the player's was whole while it was read.
        if player and runs.filter(pk=fork.source.id).exists() and not runs.filter(uuid=fork.uuid).exists():
            storage.check_commands(storage.add_up(player.id).commands + fork.seq)
            storage.check_new_run(player.id, copy.revision)
            summarise_fork(copy)
            write_summaries([copy])
            models.Run.objects.filter(pk=copy.id).update(player_id=player.id)
            for feature in kinds.features if fork.rescued else ():
                feature.note_rescue(fork.source.id, copy.id)
            models.Player.objects.filter(pk=player.id).update(commands=None)
            models.Player.objects.filter(pk=task.player_id).delete()
