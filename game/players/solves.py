"""Which setups a player has solved, from the runs' summaries."""

from collections.abc import Collection

from django.db.models import Max

from game.play.opening import setup_runs_of
from game.rules.run import Solved
from game.store.players import PlayerRef
from game.store.setups import IS_STAGE


def solved_setups(player: PlayerRef | None, ids: Collection[str] | None = None) -> dict[str, Solved]:
    """The best mark on each solved setup, by its `setup_id`."""
    runs = setup_runs_of(player).filter(solved__gt=Solved.NO).exclude(IS_STAGE).order_by()
    wanted = runs if ids is None else runs.filter(setup_id__in=ids)
    return {setup: Solved(mark) for setup, mark in wanted.values_list("setup_id").annotate(Max("solved"))}
