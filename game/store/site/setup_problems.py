"""Set-up problems, kept where every worker can read them: one row for each kind."""

from contextlib import suppress

from django.db import Error

from game import clock, problems
from game.models import SetupProblem
from game.problems import Met, Problem
from game.store.database.steps import in_order

# These come with every visit while they last, so a quiet hour means that they are mended.
_CONSTANT = (Problem.WEBSOCKETS, Problem.ORIGIN, Problem.PROXY, Problem.REDIS)


def share_problems() -> None:
    """What the database cannot take now stays for the next call."""
    for problem, met in problems.unshared.copy().items():
        with suppress(Error):
            _store(problem, met)
            if problems.unshared.get(problem) is met:
                problems.unshared.pop(problem, None)


def _store(problem: Problem, met: Met | None) -> None:
    with in_order():
        if met is None:
            SetupProblem.objects.filter(pk=problem).delete()
        else:
            row = SetupProblem(problem, met.detail[:400], met.at)
            SetupProblem.objects.bulk_create(
                [row], update_conflicts=True, unique_fields=["kind"], update_fields=["detail", "at"]
            )


def recent_problems() -> dict[Problem, Met]:
    share_problems()
    stored = SetupProblem.objects.filter(pk__in=list(Problem))
    known = {Problem(row.kind): Met(row.at, row.detail) for row in stored} | problems.unshared
    return {
        problem: met
        for problem in Problem
        if (met := known.get(problem))
        and clock.now() - met.at < (clock.HOUR if problem in _CONSTANT else clock.DAY)
    }


def forget_problems() -> None:
    """For a server that starts, perhaps with better settings."""
    with suppress(Error):
        SetupProblem.objects.all().delete()
