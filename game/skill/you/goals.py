"""Goals that never run out. Each counts something that only grows, in all editions together."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count as Rows
from django.utils.translation import ngettext

from game.formats import Count
from game.play.opening import setup_runs_of
from game.players.statistics import played_games
from game.rules.run import Solved
from game.skill.rating.standing import Standing
from game.store.players import PlayerRef
from game.store.setups import IS_STAGE
from game.store.summaries import clear_counts
from game.together.daily.days import days_played


class Ladder(NamedTuple):
    name: str
    icon: str
    words: str
    """Its next goal."""
    done: int
    target: int
    reached: int
    """How many of its goals lie behind."""


def ladders_of(player: PlayerRef, standings: Iterable[Standing]) -> list[Ladder]:
    ladders = [
        _ladder("lines", "piece", _lines_cleared(player), first=100),
        _ladder("wins", "crown", sum(len(standing.wins) for standing in standings), first=5),
        _ladder("puzzles", "puzzle", puzzles_solved(player), first=10),
    ]
    if settings.TOGETHER:
        ladders.append(_ladder("days", "daily", len(days_played(player.id)), first=5))
    return ladders


def next_goal(done: int, first: int) -> tuple[int, int]:
    """How many goals have been reached, and the next."""
    goals = (goal for goal in _round_numbers() if goal >= first)
    return next((reached, goal) for reached, goal in enumerate(goals) if goal > done)


def _round_numbers() -> Iterator[int]:
    return (lead * 10**power for power in count() for lead in (5, 10, 25))


def _ladder(name: str, icon: str, done: int, *, first: int) -> Ladder:
    reached, target = next_goal(done, first)
    words = {
        "lines": ngettext("Clear %(count)s line", "Clear %(count)s lines", target),
        "wins": ngettext("Win %(count)s match", "Win %(count)s matches", target),
        "puzzles": ngettext("Solve %(count)s puzzle", "Solve %(count)s puzzles", target),
        "days": ngettext("Play a daily game on %(count)s day", "Play a daily game on %(count)s days", target),
    }
    return Ladder(name, icon, words[name] % {"count": Count(target)}, done, target, reached)


def _lines_cleared(player: PlayerRef) -> int:
    alike = played_games(player).order_by().values_list("clears").annotate(Rows("id"))
    return sum(
        size * times * games
        for text, games in alike
        for size, times in enumerate(clear_counts(text), start=1)
    )


def puzzles_solved(player: PlayerRef) -> int:
    solved = setup_runs_of(player).filter(solved__gt=Solved.NO).exclude(IS_STAGE)
    return solved.order_by().values("setup_id").distinct().count()
