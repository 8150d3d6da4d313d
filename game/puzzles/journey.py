"""The journey's puzzles, read from seeds/puzzles/ once."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import msgspec
from django.conf import settings

from game.puzzles.chapters import CHAPTERS, EXPLAINED_GOALS, LESSONS
from game.puzzles.codes import encode_setup
from game.rules.edition import Edition
from game.rules.position import Placement
from game.rules.run import Refused, apply_command, start_run
from game.rules.setup import FaultySetup, Setup, check_setup, setup_id
from game.store.editions import puzzle_edition

logger = logging.getLogger(__name__)


class _SavedPuzzle(msgspec.Struct):
    id: str
    edition: str
    setup: Setup
    solution: list[Placement]
    lesson: str = ""


class _SavedChapter(msgspec.Struct):
    id: str
    puzzles: list[_SavedPuzzle]


@dataclass(frozen=True)
class Puzzle:
    id: str
    chapter: str
    number: int
    """Within its chapter, from 1."""
    lesson: str
    edition: Edition
    setup: Setup
    setup_id: str
    code: str

    @property
    def chapter_title(self) -> str:
        return str(CHAPTERS[self.chapter][0])

    @property
    def sentence(self) -> str:
        return str(LESSONS.get(self.lesson) or CHAPTERS[self.chapter][1])

    @property
    def explains_goal(self) -> bool:
        return bool(self.lesson) or EXPLAINED_GOALS.get(self.chapter) == self.setup.goal.kind


class Journey:
    def __init__(self, puzzles: list[Puzzle], faults: list[str]) -> None:
        self.puzzles, self.faults = puzzles, faults
        self.by_id = {puzzle.id: puzzle for puzzle in puzzles}
        self.by_setup = {puzzle.setup_id: puzzle for puzzle in puzzles}
        self.following = {one.id: other for one, other in pairwise(puzzles)}


@cache
def journey() -> Journey:
    faults: list[str] = []

    def report(level: int, fault: str) -> None:
        logger.log(level, fault)
        faults.append(fault)

    paths = sorted(settings.PUZZLES.glob("*.json"))
    return Journey([puzzle for path in paths for puzzle in _read(path, report)], faults)


def _read(path: Path, report: Callable[[int, str], None]) -> list[Puzzle]:
    try:
        chapter = msgspec.json.decode(path.read_bytes(), type=_SavedChapter)
    except (msgspec.MsgspecError, OSError) as error:
        report(logging.ERROR, f"The puzzle file {path} was skipped: {error}")
        return []
    if chapter.id not in CHAPTERS:
        report(logging.ERROR, f"The puzzle file {path} was skipped: no chapter has the id {chapter.id!r}.")
        return []
    puzzles: list[Puzzle] = []
    for saved in chapter.puzzles:
        edition, setup = puzzle_edition(saved.edition), saved.setup
        if edition and _is_solvable(edition, saved):
            known_by = setup_id(edition.id, setup), encode_setup(edition, setup)
            has_first_gems = chapter.id == next(iter(CHAPTERS)) and setup.targets
            lesson = saved.lesson or ("gem" if has_first_gems else "")
            puzzles.append(Puzzle(saved.id, chapter.id, len(puzzles) + 1, lesson, edition, setup, *known_by))
    if lost := len(chapter.puzzles) - len(puzzles):
        fault = f"{lost} puzzles of {path} were left out: their edition is gone, or has other pieces."
        report(logging.WARNING, fault)
    return puzzles


def _is_solvable(edition: Edition, saved: _SavedPuzzle) -> bool:
    try:
        check_setup(edition, saved.setup)
        run = start_run(edition, "standard", 0, setup=saved.setup)
        for placement in saved.solution:
            run = apply_command(edition, run, "place", placement)[0]
    except (FaultySetup, Refused):
        return False
    return run.outcome == "solved"
