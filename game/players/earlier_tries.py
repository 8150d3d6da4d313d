"""What was played in a run before each `restart` in its log. The run's summary knows only the last try."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Max, Q

from game import models

TRIES_PER_RUN = 100
COMMANDS_SEARCHED = 50_000
"""For one page, so that no history can make it slow."""


@dataclass(frozen=True)
class EarlierTry:
    """Its fields are named as a run's are."""

    restart: int
    """The `seq` of the command that ended it."""
    score: int
    placements: int
    practice: bool
    assisted: bool


def earlier_tries(runs: Sequence[models.Run]) -> dict[int, list[EarlierTry]]:
    """Each run's latest tries, oldest first, by its row id."""
    # A restart makes a run practice, so no other run's log is searched.
    practice = {run.pk: run for run in runs if run.practice}
    searched, left = Q(run_id__in=[]), COMMANDS_SEARCHED
    for run in practice.values():
        searched |= Q(run_id=run.pk, seq__lte=min(run.seq, left))
        left -= min(run.seq, left)
    restarts = models.Command.objects.filter(searched, op="restart")
    tries = defaultdict(list)
    for pk, last in restarts.values_list("run_id").annotate(Max("seq")):
        tries[pk] = list(deque(_tries_until(practice[pk], last), TRIES_PER_RUN))
    return tries


def _tries_until(run: models.Run, until: int) -> Iterator[EarlierTry]:
    """The log holds each placement's points, so no rule is replayed."""
    log = run.commands.filter(seq__lte=until).order_by("seq")
    scores, practice, assisted = [0], run.born_practice, False
    for seq, op, points, made_practice in log.values_list("seq", "op", "points", "made_practice").iterator():
        practice = practice or made_practice
        assisted = assisted or op in ("undo", "hint")
        if op in ("place", "redo"):
            scores.append(scores[-1] + points)
        elif op == "undo":
            scores.pop()
        elif op == "restart":
            # A try that a fork only copied belongs to its source.
            if len(scores) > 1 and seq > run.forked_at + 1:
                yield EarlierTry(seq, scores[-1], len(scores) - 1, practice, assisted)
            scores, practice = [0], True
