"""How far a player has come on the journey."""

from typing import Any

from django.db.models import Max, QuerySet
from django.urls import reverse

from game import models
from game.play.opening import setup_runs_of
from game.puzzles.journey import journey
from game.store.players import PlayerRef


def journey_tries(player: PlayerRef | None) -> QuerySet[models.Run]:
    return setup_runs_of(player).filter(setup_id__in=list(journey().by_setup), seq__gt=0)


def journey_marks(player: PlayerRef | None) -> dict[str, int]:
    """For each setup that has been tried: 0, 1 if it was solved, or 2 if on the first try."""
    return dict(journey_tries(player).order_by().values_list("setup_id").annotate(Max("solved")))


def chapter_progress(player: PlayerRef | None, chapter: str) -> dict[str, Any]:
    """What the browser needs to tell which solution finishes a chapter, and where to go from there."""
    puzzles, marks = journey().puzzles, journey_marks(player)
    own = [puzzle for puzzle in puzzles if puzzle.chapter == chapter]
    start = puzzles.index(own[0])
    others = puzzles[start + len(own) :] + puzzles[:start]
    following = next((puzzle for puzzle in others if not marks.get(puzzle.setup_id)), None)
    return {
        "codes": [puzzle.code for puzzle in own],
        "solved": {puzzle.code: mark for puzzle in own if (mark := marks.get(puzzle.setup_id))},
        "next": reverse("puzzle", args=[following.id]) if following else None,
    }
