"""A player's record in one edition. It only grows, and two records merge by maximum and union."""

from functools import cache

import msgspec
from msgspec.structs import replace

from game.rules.edition import Edition
from game.rules.position import Outcome
from game.rules.run import Run

STARS = ("cross", "double", "first-line", "first-piece", "score-300", "score-600", "ten-lines", "three-runs")
CLEAN_RUNS_FOR_STAR = 3


class Record(msgspec.Struct, frozen=True):
    best: int = 0
    best_fresh: int = 0
    """The best score of a run that was fresh and unassisted when it got there."""
    mode_bests: dict[str, int] = {}
    stars: frozenset[str] = frozenset()
    finished: frozenset[int] = frozenset()
    """Seeds taken to an ending."""
    clean: frozenset[int] = frozenset()
    """Those of them with an ending that counts toward the three-runs star."""


def note_placement(edition: Edition, record: Record, run: Run, outcome: Outcome) -> Record:
    """The record once `run` has been reached by a placement; the same object if nothing grew."""
    if not run.counts_for_record:
        return record
    score = run.position.score
    fresh_score = score if _is_fresh_and_unassisted(run) else 0
    measure = 0 if run.rewound else mode_measure(run)
    stars = _stars_for(edition, outcome)
    if (
        score <= record.best
        and fresh_score <= record.best_fresh
        and measure <= record.mode_bests.get(run.mode, 0)
        and stars <= record.stars
    ):
        return record
    return merge_records(record, Record(score, fresh_score, {run.mode: measure} if measure else {}, stars))


def note_ending(edition: Edition, record: Record, run: Run, *, first: bool) -> Record:
    """The record once `run` is over. `first` is what the log says; see `is_first_ending`."""
    if not run.counts_for_record:
        return record
    seed = frozenset({run.seed})
    is_clean = first and _is_fresh_and_unassisted(run) and run.position.score >= edition.star_scores.clean
    return merge_records(record, Record(finished=seed, clean=seed if is_clean else frozenset()))


def is_first_ending(run: Run, *, was_finished: bool) -> bool:
    """For the server, which knows that a fresh run owes nothing to an ending that merely arrived first."""
    return not was_finished or _is_fresh_and_unassisted(run)


def merge_records(one: Record, other: Record) -> Record:
    merged = Record(
        best=max(one.best, other.best),
        best_fresh=max(one.best_fresh, other.best_fresh),
        mode_bests={
            mode: max(one.mode_bests.get(mode, 0), other.mode_bests.get(mode, 0))
            for mode in one.mode_bests | other.mode_bests
        },
        stars=one.stars | other.stars,
        finished=one.finished | other.finished,
        clean=one.clean | other.clean,
    )
    if len(merged.clean) >= CLEAN_RUNS_FOR_STAR:
        return replace(merged, stars=merged.stars | {"three-runs"})
    return merged


def mode_measure(run: Run) -> int:
    """The number whose highest value is the run's mode's own best."""
    match run.mode:
        case "zen":
            return run.position.calm
        case "hunt":
            return run.position.streak
        case _:
            return run.position.score


def _is_fresh_and_unassisted(run: Run) -> bool:
    return not run.practice and not run.assisted


def _stars_for(edition: Edition, outcome: Outcome) -> frozenset[str]:
    position = outcome.position
    return _stars(
        tuple([region.kind for region in outcome.cleared]),
        position.score >= edition.star_scores.lower,
        position.score >= edition.star_scores.higher,
        position.lines >= 10,
    )


@cache
def _stars(kinds: tuple[str, ...], has_lower: bool, has_higher: bool, has_ten_lines: bool) -> frozenset[str]:
    earned = (
        ("first-piece", True),
        ("first-line", len(kinds) >= 1),
        ("double", len(kinds) >= 2),
        ("cross", "row" in kinds and "column" in kinds),
        ("score-300", has_lower),
        ("score-600", has_higher),
        ("ten-lines", has_ten_lines),
    )
    return frozenset([star for star, reached in earned if reached])
