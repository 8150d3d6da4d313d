"""A player's latest judged games, and the examples and puzzles that they give."""

from typing import NamedTuple

from game import models
from game.puzzles.links import LinkedPuzzle
from game.skill.habits.diagnosis import GAMES_WEIGHED
from game.skill.habits.keeping import reports_of
from game.skill.habits.reports import Cost, Example, Habit, read_habits, setup_of
from game.store.editions import edition_at
from game.store.setups import IS_GAME


class Judged(NamedTuple):
    run: models.Run
    hands: int
    habits: dict[Habit, Cost]


class Shown(NamedTuple):
    run: models.Run
    example: Example

    @property
    def puzzle(self) -> LinkedPuzzle:
        edition = edition_at(self.run.revision)
        return LinkedPuzzle(edition, setup_of(edition, self.example))


def recent_games(player_id: int) -> list[Judged]:
    """In every edition, the latest first."""
    rows = reports_of(player_id).filter(hands__gt=0).select_related("run")[:GAMES_WEIGHED]
    return [Judged(row.run, row.hands, read_habits(row.habits)) for row in rows]


def examples_of(player_id: int, games: list[Judged], habit: Habit) -> list[Shown]:
    """The costliest first. None is from a deal that the player has under way, since that would be help."""
    seeds = [game.run.seed for game in games]
    under_way = models.Run.objects.filter(IS_GAME, player_id=player_id, seed__in=seeds, over=False)
    withheld = set(under_way.values_list("seed", flat=True))
    shown = [
        Shown(game.run, game.habits[habit].example)
        for game in games
        if habit in game.habits and game.run.seed not in withheld
    ]
    return sorted(shown, key=lambda each: -each.example.cost)
