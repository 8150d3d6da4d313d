"""Puzzles that train a habit, each made from one of the player's own hands."""

from typing import Any

from django.urls import reverse

from game.pages.game import on_setup
from game.players.solves import solved_setups
from game.puzzles.codes import encode_setup
from game.puzzles.links import LinkedPuzzle
from game.skill.habits.recent import Shown, examples_of, recent_games
from game.skill.habits.reports import Habit
from game.skill.habits.words import HABITS
from game.store.players import PlayerRef, find_player


def _address(habit: Habit, puzzle: LinkedPuzzle) -> str:
    return reverse("habit-puzzle", args=[habit, encode_setup(*puzzle)])


def _puzzles_in(examples: list[Shown]) -> list[LinkedPuzzle]:
    """The first comes last, since its answer is on show."""
    return [each.puzzle for each in [*examples[1:], *examples[:1]] if each.example.drill]


def _unsolved(player: PlayerRef, puzzles: list[LinkedPuzzle]) -> list[LinkedPuzzle]:
    solved = solved_setups(player, [puzzle.setup_id for puzzle in puzzles])
    return [puzzle for puzzle in puzzles if puzzle.setup_id not in solved]


def first_address(player: PlayerRef, habit: Habit, examples: list[Shown]) -> str:
    """Empty if none of them made a puzzle."""
    puzzles = _puzzles_in(examples)
    if unsolved := _unsolved(player, puzzles):
        return _address(habit, unsolved[0])
    return _address(habit, puzzles[0]) + "#again" if puzzles else ""


def game_page(token_hash: str, habit: Habit, puzzle: LinkedPuzzle) -> dict[str, Any]:
    following = None
    if player := find_player(token_hash):
        puzzles = _puzzles_in(examples_of(player.id, recent_games(player.id), habit))
        ids = [each.setup_id for each in puzzles]
        if puzzle.setup_id in ids:
            place = ids.index(puzzle.setup_id)
            others = _unsolved(player, [*puzzles[place + 1 :], *puzzles[:place]])
            following = _address(habit, others[0]) if others else None
    name, advice = HABITS[habit]
    about = {"source": "shared", "title": str(name), "sentence": str(advice), "explainsGoal": True}
    context = on_setup(token_hash, *puzzle).context()
    context["boot"]["puzzle"] = about | {"next": following, "map": reverse("puzzles")}
    return context
