"""A round's puzzle on the room's screen. It shows the start, since a racer's board would give moves away."""

from typing import Any

from game.pages.goals import goal_words
from game.together.race.pages.small_board import board_drawing
from game.together.race.store.puzzles import puzzle_of
from game.together.race.store.room import Room


def puzzle_on_screen(room: Room) -> dict[str, Any] | None:
    puzzle = puzzle_of(room.row)
    if puzzle is None or room.phase not in ("racing", "between"):
        return None
    edition, setup = puzzle.edition, puzzle.setup
    return {
        "goal": goal_words(setup),
        "board": board_drawing("".join(setup.board), edition.size, edition.rules.boxes, setup.targets),
        "pieces": [edition.pieces[piece] for piece in setup.pieces or ()],
        "solved": sum(entrant.round_score > 0 for entrant in room.playing),
    }
