"""Which help counts against a result that others see. It goes by when the help was had, not when it arrived.

Help from an offline device can come after the ending, and later help before it. It may be in any run on
the deal: moves that lose a conflict go on in a copy, and a browser reports lost help in a practice run.
Bests and stars never fall, so they go by `rehearsals.py` alone.
"""

from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from game import clock, models
from game.rules.run import Run

HELP = ("hint", "undo")


class Help(NamedTuple):
    practice: bool
    assisted: bool

    def __or__(self, other: "Help") -> "Help":
        return Help(self.practice or other.practice, self.assisted or other.assisted)


def help_in_run(run_id: int, run: Run, ended: int) -> Help:
    """Takes the run at its ending. Offline moves are logged behind any hint that reached the server first."""
    hints = models.Command.objects.filter(run_id=run_id, op="hint")
    is_hinted = run.hints > 0 and run.hints > hints.filter(_is_after(ended)).count()
    is_hinted_late = bool(run.hands) and hints.filter(at__lte=ended).exists()
    return Help(run.practice, run.undos > 0 or is_hinted or is_hinted_late)


def help_elsewhere(run_id: int, ended: int) -> Help:
    """What the player's other runs on the same deal or setup had shown by then."""
    row = models.Run.objects.filter(pk=run_id).values(*_DEAL).get()
    ops = set(_elsewhere(row, ended).values_list("op", flat=True).distinct())
    return Help("place" in ops, not ops.isdisjoint(HELP))


def help_before(run_id: int, run: Run, ended: int) -> Help:
    return help_in_run(run_id, run, ended) | help_elsewhere(run_id, ended)


def is_match_helped() -> Q:
    """The same rule for a query of runs that end with their last placement."""
    placements = models.Command.objects.filter(run_id=OuterRef(OuterRef("pk")), op="place")
    ended = Subquery(placements.order_by("-seq").values("at")[:1])
    hints = models.Command.objects.filter(~_is_after(ended), run_id=OuterRef("pk"), op="hint")
    elsewhere = _elsewhere({name: OuterRef(name) for name in _DEAL}, ended)
    return Q(practice=True) | Q(Exists(hints), assisted=True) | Q(Exists(elsewhere))


_DEAL = ("pk", "kind", "player_id", "seed", "setup_id", "edition__slug")


def _is_after(ended: int | Subquery) -> Q:
    """A time that has yet to come is from before the clock was set back."""
    return Q(at__gt=ended, at__lte=clock.now())


def _elsewhere(run: Any, ended: int | Subquery) -> QuerySet[models.Command]:
    # The moves of another device's own try at the same result are no rehearsal.
    is_no_try = ~Q(run__kind=run["kind"]) | Q(run__born_practice=True, run__match="")
    return models.Command.objects.filter(
        Q(op__in=HELP) | Q(is_no_try, op="place", run__attempt=None),
        ~Q(run__pk=run["pk"]),
        seq__gt=F("run__forked_at"),
        at__lt=ended,
        **{f"run__{name}": run[name] for name in _DEAL[2:]},
    )
