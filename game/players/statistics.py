"""Figures about a player's runs, from the runs' summaries."""

from dataclasses import dataclass

from django.db.models import Count, F, Max, QuerySet, Sum

from game import models
from game.players.earlier_tries import EarlierTry, earlier_tries
from game.rules.edition import Edition
from game.store.players import PlayerRef
from game.store.summaries import clear_counts

RUNS_CHARTED = 60


@dataclass(frozen=True)
class Statistics:
    runs: int
    placements: int
    ms: int
    longest_streak: int
    clears: list[int]
    """How many times 1, 2, 3... lines were cleared at once."""
    recent: list[models.Run | EarlierTry]
    """The latest that have a score, oldest first."""
    since: int
    """When the run of the first of those began."""

    @property
    def lines(self) -> int:
        return sum(size * count for size, count in enumerate(self.clears, start=1))


def played_runs(player: PlayerRef | None) -> QuerySet[models.Run]:
    """Newest first. A run that has no command yet is not history."""
    runs = models.Run.objects.filter(player_id=player.id) if player else models.Run.objects.none()
    return runs.filter(seq__gt=0).order_by("-created", "-id")


def statistics_of(player: PlayerRef | None, edition: Edition) -> Statistics:
    runs = played_runs(player).filter(edition__slug=edition.id, setup="")
    # A fork counts only what was played in it.
    own = runs.filter(seq__gt=F("forked_at"))
    totals = own.aggregate(
        runs=Count("id"),
        placements=Sum("placed", default=0),
        ms=Sum(F("ms") - F("forked_ms"), default=0),
        longest_streak=Max("longest_streak", default=0),
    )
    clears = [0] * len(edition.rules.line_bonus)
    for text, alike in own.order_by().values_list("clears").annotate(Count("id")):
        counts = clear_counts(text)
        clears += [0] * (len(counts) - len(clears))
        for size, count in enumerate(counts):
            clears[size] += count * alike
    scored = list(own.exclude(mode="zen")[:RUNS_CHARTED])
    tries = earlier_tries(scored)
    recent: list[models.Run | EarlierTry] = []
    since = 0
    for run in scored:
        if len(recent) < RUNS_CHARTED:
            recent, since = [*tries[run.pk], run, *recent], run.created
    return Statistics(**totals, clears=clears, recent=recent[-RUNS_CHARTED:], since=since)
