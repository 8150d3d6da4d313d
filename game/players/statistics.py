"""Figures about a player's runs, from the runs' summaries."""

from dataclasses import dataclass

from django.db.models import Count, F, Max, OuterRef, Q, QuerySet, Subquery, Sum

from game import models
from game.play.opening import runs_of
from game.players.earlier_tries import EarlierTry, earlier_tries
from game.rules.edition import Edition
from game.store.matches import IS_MATCH
from game.store.players import PlayerRef
from game.store.setups import IS_GAME
from game.store.summaries import clear_counts

RUNS_CHARTED = 60


@dataclass(frozen=True)
class Statistics:
    runs: int
    copies: int
    placements: int
    """Less those undone, as in History."""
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


def reachable_bonuses(edition: Edition) -> list[int]:
    """For 1, 2, 3... lines at once, as far as the edition's pieces can clear them."""
    return list(edition.rules.line_bonus[: edition.most_cleared])


def played_runs(player: PlayerRef | None) -> QuerySet[models.Run]:
    """Newest first. A run that has no command yet is not history, nor is one that only reports help."""
    return (
        runs_of(player)
        .filter(Q(started=True) | Q(born_practice=False), seq__gt=0)
        .order_by("-created", "-id")
    )


def played_games(player: PlayerRef | None) -> QuerySet[models.Run]:
    """A copy counts once something has been played in it."""
    return played_runs(player).filter(IS_GAME, seq__gt=F("forked_at"))


def played_revisions(player: PlayerRef | None) -> list[str]:
    return list(played_games(player).order_by().values_list("edition_id", flat=True).distinct())


def best_first_try(player: PlayerRef | None, edition: Edition, recorded: int) -> int:
    """The record's own figure, unless a Zen game may have set it: those show no score."""
    games = played_games(player).filter(edition__slug=edition.id, born_practice=False).order_by()
    changed = Q(assisted=True) | Q(practice=True)
    if not games.filter(changed | Q(score__gte=recorded), mode="zen").exists():
        return recorded
    scored = games.exclude(mode="zen")
    clean: int = scored.exclude(changed).aggregate(best=Max("score", default=0))["best"]
    # The others count up to the command that made them practice or assisted.
    spoiling = Q(op__in=("undo", "hint", "restart")) | Q(made_practice=True)
    first = (
        models.Command.objects.filter(spoiling, run=OuterRef(OuterRef("pk"))).order_by("seq").values("seq")
    )
    before = models.Command.objects.filter(run=OuterRef("pk"), seq__lt=Subquery(first[:1]))
    reached = Subquery(before.values("run").annotate(total=Sum("points")).values("total"))
    totals = scored.filter(changed).annotate(reached=reached).values_list("reached", flat=True)
    return min(recorded, max([clean, *(total or 0 for total in totals)]))


def _standing_moves(games: QuerySet[models.Run]) -> int:
    """Only where a copy or a restart may meet an undo does the summary not tell."""
    sums = games.aggregate(
        first_tries=Sum("placements", filter=Q(practice=False), default=0),
        unassisted=Sum("placed", filter=Q(practice=True, assisted=False), default=0),
    )
    unclear = games.filter(practice=True, assisted=True).order_by()
    logged = models.Command.objects.filter(run__in=unclear, seq__gt=F("run__forked_at")).values("run")
    standing = Count("seq", filter=Q(op__in=("place", "redo"))) - Count("seq", filter=Q(op="undo"))
    counts = logged.annotate(standing=standing).values_list("standing", flat=True)
    return int(sum(sums.values()) + sum(max(0, count) for count in counts))


def statistics_of(player: PlayerRef | None, edition: Edition) -> Statistics:
    own = played_games(player).filter(edition__slug=edition.id)
    totals = own.aggregate(
        runs=Count("id"),
        copies=Count("id", filter=Q(forked_at__gt=0)),
        ms=Sum(F("ms") - F("forked_ms"), default=0),
        longest_streak=Max("longest_streak", default=0),
    )
    clears = [0] * len(reachable_bonuses(edition))
    for text, alike in own.order_by().values_list("clears").annotate(Count("id")):
        counts = clear_counts(text)
        clears += [0] * (len(counts) - len(clears))
        for size, count in enumerate(counts):
            clears[size] += count * alike
    # A match is cut short, so its score cannot be held against a game's.
    scored = list(own.exclude(Q(mode="zen") | IS_MATCH)[:RUNS_CHARTED])
    tries = earlier_tries(scored)
    recent: list[models.Run | EarlierTry] = []
    since = 0
    for run in scored:
        if len(recent) < RUNS_CHARTED:
            recent, since = [*tries[run.pk], run, *recent], run.created
    return Statistics(
        **totals, placements=_standing_moves(own), clears=clears, recent=recent[-RUNS_CHARTED:], since=since
    )
