"""Where a player stands in endless puzzles.

It follows from the set of their runs, whatever order those arrived in.
sync/puzzles/endless-standing.js is the browser's copy.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any, Literal, NamedTuple, get_args

import msgspec
from django.db.models import OuterRef, QuerySet, Subquery

from game import models
from game.play.opening import setup_runs_of
from game.rules.run import Solved
from game.store.endless_start import FIRST_PACKED_SEED, LEVELS, EndlessStart
from game.store.players import PlayerRef

Result = Literal["failed", "spoilt", "solved-in-format-2", "solved", "open", "first-try"]
"""A spoilt run is open, but no first try. In format 2 a solve with help cost a level."""
_RESULTS: tuple[Result, ...] = get_args(Result)
_LEVEL_STEPS: dict[Result, int] = {"failed": -2, "solved-in-format-2": -1, "first-try": 1}
_RECENT_TRIES = 50


class Try(msgspec.Struct, frozen=True):
    """An endless run with at least one command."""

    run: str
    level: int
    first_tries: int
    result: Result
    seq: int
    began: int
    until: int
    """When its latest command was made."""

    def ending(self, result: Result) -> EndlessStart:
        """Where that result leads."""
        kept = {"open": self.first_tries, "first-try": self.first_tries + 1}
        return EndlessStart(
            max(1, min(self.level + _LEVEL_STEPS.get(result, 0), LEVELS)), kept.get(result, 0)
        )


class Standing(msgspec.Struct, frozen=True):
    level: int = 3
    first_tries: int = 0
    best: int = 0
    """The most first tries in a row."""
    latest: Try | None = None
    """The one that led here."""

    @property
    def start(self) -> EndlessStart:
        return EndlessStart(self.level, self.first_tries)

    def after(self, tried: Try) -> "Standing":
        """A puzzle made for another standing, in a stale tab or on another device, can only raise it."""
        reached = tried.ending(tried.result)
        best = max(self.best, tried.first_tries, reached.first_tries)
        if reached > self.start or self._leads_to(tried):
            return Standing(*reached, best, tried)
        return msgspec.structs.replace(self, best=best)

    def _leads_to(self, tried: Try) -> bool:
        start, latest = (tried.level, tried.first_tries), self.latest
        if start == self.start:
            return True
        # The player skipped a failed puzzle, and went back to it later.
        return bool(
            latest
            and latest.result in ("spoilt", "solved", "solved-in-format-2")
            and latest.until > tried.began
            and start == latest.ending("failed")
        )


class Progress(NamedTuple):
    before: Standing
    recent: list[Try]
    """The tries since `before`, among which a browser sorts those that it has not sent."""
    now: Standing


def is_endless(run: models.Run) -> bool:
    return run.level > 0


def progress_from(tries: Iterable[Try]) -> Progress:
    ordered = sorted(tries, key=_order_of_play)
    before = reduce(Standing.after, ordered[:-_RECENT_TRIES], Standing())
    recent = ordered[-_RECENT_TRIES:]
    return Progress(before, recent, reduce(Standing.after, recent, before))


def progress_of(player: PlayerRef | None) -> Progress:
    """A run with no command counts for nothing, as it is neither exported nor kept."""
    newest = models.Command.objects.filter(run=OuterRef("pk"), seq=OuterRef("seq"))
    runs = _endless_runs(player).filter(seq__gt=0).annotate(until=Subquery(newest.values("at"))).order_by()
    facts = ("solved", "over", "assisted", "practice", "seed")
    rows = runs.values_list("uuid", "level", "first_tries", "seq", "created", "until", *facts, named=True)
    return progress_from(
        Try(
            row.uuid, row.level, row.first_tries, _result(row), row.seq, row.created, row.until or row.created
        )
        for row in rows
    )


def open_run(player: PlayerRef | None, standing: Standing) -> models.Run | None:
    """The unfinished puzzle that the player is at, if they have one."""
    runs, latest = _endless_runs(player), standing.latest
    if latest and latest.result in ("open", "spoilt"):
        return runs.filter(uuid=latest.run).first()
    return runs.filter(seq=0, **standing.start._asdict()).first()


def _endless_runs(player: PlayerRef | None) -> QuerySet[models.Run]:
    return setup_runs_of(player).filter(level__gt=0, born_practice=False)


def _result(row: Any) -> Result:
    if row.solved == Solved.FIRST_TRY:
        return "first-try"
    if row.solved:
        return "solved-in-format-2" if row.seed >= FIRST_PACKED_SEED else "solved"
    if row.over:
        return "failed"
    return "spoilt" if row.assisted or row.practice else "open"


def _order_of_play(tried: Try) -> tuple[int, ...]:
    """Not by id, which a merge changes in one of two runs that parted."""
    return tried.began, tried.level, tried.first_tries, _RESULTS.index(tried.result), tried.until
