"""How members stand on set puzzles, from their tries."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from django.db.models import Count, QuerySet

from game import models
from game.groups.assignments.tries import Line, dead_ends_in

Mark = Literal["untried", "tried", "assisted", "solved"]


class Result(NamedTuple):
    mark: Mark = "untried"
    is_late: bool = False
    went_wrong: bool = False

    @property
    def is_solved(self) -> bool:
        return self.mark in ("assisted", "solved")


UNTRIED = Result()


def results_in(
    puzzle_set: models.PuzzleSet, member: models.Member | None = None
) -> dict[tuple[int, int], Result]:
    """By the member's id and the puzzle's number. Tries after the first solution change nothing."""
    tries = models.SetTry.objects.filter(puzzle__puzzle_set=puzzle_set).order_by("pk")
    rows = tries.filter(member=member) if member else tries
    results: dict[tuple[int, int], Result] = {}
    helped = set()
    for member_id, number, assisted, solved, dead_ends in rows.values_list(
        "member_id", "puzzle__number", "assisted", "solved", "dead_ends"
    ):
        key = (member_id, number)
        if (before := results.get(key, UNTRIED)).is_solved:
            continue
        if assisted:
            helped.add(key)
        mark: Mark = "tried" if not solved else "assisted" if key in helped else "solved"
        results[key] = Result(mark, 0 < puzzle_set.ends <= solved, before.went_wrong or dead_ends != "[]")
    return results


def solved_counts(tries: QuerySet[models.SetTry], by: str) -> dict[int, int]:
    """How many different puzzles these tries solved, for each value of a column."""
    solving = tries.filter(solved__gt=0).order_by().values_list(by)
    return dict(solving.annotate(Count("puzzle", distinct=True)))


def own_solved(sets: Iterable[models.PuzzleSet], places: Iterable[models.Member]) -> dict[int, int]:
    """By the set's id, for one player's places."""
    tries = models.SetTry.objects.filter(puzzle__puzzle_set__in=list(sets), member__in=list(places))
    return solved_counts(tries, "puzzle__puzzle_set")


def dead_ends_at(puzzle: models.SetPuzzle) -> list[list[Line]]:
    """A list for each member who has any. They are sorted, so that their order names nobody."""
    by_member: dict[int, list[Line]] = defaultdict(list)
    tries = puzzle.tries.filter(member__player__isnull=False, member__plays=True).exclude(dead_ends="[]")
    for member_id, stored in tries.order_by("pk").values_list("member_id", "dead_ends"):
        by_member[member_id] += dead_ends_in(stored)
    return sorted(by_member.values(), key=repr)
