"""What the Puzzles page shows."""

from itertools import groupby
from operator import attrgetter

from django.urls import reverse
from django.utils.translation import gettext as _

from game.adventure import progress as adventure
from game.adventure.map_page import trail_data
from game.adventure.stages.stage import Stage
from game.puzzles import own
from game.puzzles.chapters import CHAPTERS, HUES
from game.puzzles.endless import progress_of
from game.puzzles.journey import Puzzle, journey
from game.puzzles.pages import Context, endless_data, title_of
from game.puzzles.progress import journey_marks, journey_tries
from game.store.endless_start import LEVELS
from game.store.kinds import SetPuzzle, offered_features
from game.store.players import PlayerRef


def journey_map(player: PlayerRef | None) -> Context:
    puzzles, by_setup = journey().puzzles, journey().by_setup
    tries, marks = journey_tries(player), journey_marks(player)
    listed = own.own_puzzles(player)
    latest = by_setup.get(tries.order_by("-touched", "-id").values_list("setup_id", flat=True).first() or "")
    start = puzzles.index(latest) if latest else 0
    chapters = []
    for chapter, members in groupby(puzzles, attrgetter("chapter")):
        tiles = [(puzzle, title_of(puzzle), marks.get(puzzle.setup_id, 0)) for puzzle in members]
        title, sentence = CHAPTERS[chapter]
        looks = {"id": chapter, "hue": HUES[chapter], "title": title, "sentence": sentence}
        chapters.append(looks | {"tiles": tiles, "solved": sum(mark > 0 for *_rest, mark in tiles)})
    upcoming = next(
        (each for each in puzzles[start:] + puzzles[:start] if not marks.get(each.setup_id)), None
    )
    stages, asked = adventure.progress_of(player.id if player else None), _set_for(player)
    return {
        "title": _("Puzzles"),
        "chapters": chapters,
        "lead": _lead(asked, stages.upcoming, upcoming),
        "upcoming": upcoming,
        "trail": trail_data(),
        "levels": LEVELS,
        "progress": {
            "marks": {by_setup[setup].code: mark for setup, mark in marks.items()},
            "latest": latest.code if latest else "",
            "endless": endless_data(progress_of(player)),
            "own": [{"code": each.code, "created": each.created} for each in own.waiting(listed)],
            "ownKept": [each.code for each in listed],
            "adventure": stages._asdict(),
            "set": asked._asdict() if asked else None,
        },
    }


def _set_for(player: PlayerRef | None) -> SetPuzzle | None:
    asked = (feature.puzzle_set_for(player) for feature in offered_features()) if player else ()
    return next(filter(None, asked), None)


def _lead(asked: SetPuzzle | None, stage: Stage | None, puzzle: Puzzle | None) -> tuple[str, str]:
    """The title and address of the one next thing to play. The page's script chooses in the same order."""
    if asked:
        return asked.title, asked.address
    if stage:
        return stage.title, reverse("stage", args=[stage.id])
    if puzzle:
        return title_of(puzzle), reverse("puzzle", args=[puzzle.id])
    return _("Endless"), reverse("endless")
