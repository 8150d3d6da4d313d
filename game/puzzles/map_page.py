"""What the map of puzzles shows."""

from itertools import groupby
from operator import attrgetter

from django.db.models import Max
from django.utils.translation import gettext as _

from game.limits import sizes
from game.play.opening import setup_runs_of
from game.puzzles import own
from game.puzzles.chapters import CHAPTERS
from game.puzzles.endless import progress_of
from game.puzzles.journey import journey
from game.puzzles.pages import Context, endless_data, title_of
from game.store.endless_start import LEVELS
from game.store.players import PlayerRef

_HUES = "gfbdhecalkn"
"""One for each chapter, in turn."""


def journey_map(player: PlayerRef | None) -> Context:
    puzzles, by_setup = journey().puzzles, journey().by_setup
    tries = setup_runs_of(player).filter(setup_id__in=list(by_setup), seq__gt=0)
    marks = dict(tries.order_by().values_list("setup_id").annotate(Max("solved")))
    listed = own.own_puzzles(player)
    latest = by_setup.get(tries.order_by("-touched", "-id").values_list("setup_id", flat=True).first() or "")
    start = puzzles.index(latest) if latest else 0
    chapters = []
    for number, (chapter, members) in enumerate(groupby(puzzles, attrgetter("chapter"))):
        tiles = [(puzzle, title_of(puzzle), marks.get(puzzle.setup_id, 0)) for puzzle in members]
        title, sentence = CHAPTERS[chapter]
        looks = {"id": chapter, "hue": _HUES[number % len(_HUES)], "title": title, "sentence": sentence}
        chapters.append(looks | {"tiles": tiles, "solved": sum(mark > 0 for *_rest, mark in tiles)})
    upcoming = next(
        (each for each in puzzles[start:] + puzzles[:start] if not marks.get(each.setup_id)), None
    )
    return {
        "title": _("Puzzles"),
        "chapters": chapters,
        "upcoming": upcoming,
        "levels": LEVELS,
        "most_own": sizes.OWN_PUZZLES_SHOWN,
        "progress": {
            "marks": {by_setup[setup].code: mark for setup, mark in marks.items()},
            "latest": latest.code if latest else "",
            "endless": endless_data(progress_of(player)),
            "own": [{"code": each.code, "created": each.created} for each in own.waiting(listed)],
            "ownKept": [each.code for each in listed],
        },
    }
