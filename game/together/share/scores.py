"""A challenge's score, with how it was made. Each player's first result on a deal is the one that stands."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import msgspec

from game import models
from game.matches.opponents.roster import MATCH_HANDS
from game.rules.deal import HAND_SIZE
from game.rules.run import Run
from game.store import log
from game.store.setups import IS_GAME
from game.store.summaries import Summary

_Points = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Result(NamedTuple):
    score: int
    practice: bool
    assisted: bool

    @classmethod
    def of(cls, run: Run) -> "Result":
        return cls(run.position.score, run.practice, run.assisted)


class FirstEnding(NamedTuple):
    run_id: int
    at: int
    run: Run

    @property
    def result(self) -> Result:
        return Result.of(self.run)


class Score(msgspec.Struct, kw_only=True, omit_defaults=True):
    """The columns of `models.SharedScore`, which are also its fields in an export."""

    score: _Points
    practice: bool = False
    assisted: bool = False
    first_score: _Points | None = None
    first_assisted: bool = False


def columns_of(score: Score | models.Share | models.TakenChallenge) -> dict[str, Any]:
    return {field: getattr(score, field) for field in Score.__struct_fields__}


def score_of(row: models.Run) -> Score:
    """As it stands now, or as it stood after the hands of a match if it has gone further."""
    last = HAND_SIZE * MATCH_HANDS
    is_cut = not row.match and row.placements > last
    now = _result_after(row, last) if is_cut else Result(row.score, row.practice, row.assisted)
    score = Score(**now._asdict())
    first = first_result(row.player_id, row.edition.slug, row.seed)
    is_part_of_first = is_cut and not (now.practice or now.assisted)
    if first and first != now and not is_part_of_first:
        score.first_score, score.first_assisted = first.score, first.assisted
    return score


def _result_after(row: models.Run, placements: int) -> Result:
    """The last time that it came that far, which is on the line that stands."""
    summary = Summary.of(row)
    run = reached = summary.start()
    for command in log.stream_commands(row.pk, row.seq):
        run, outcome = log.replay_command(summary.edition, run, command)
        if outcome and run.position.placements == placements:
            reached = run
    return Result.of(reached)


def is_first_try(score: models.Share | models.TakenChallenge) -> bool:
    return not score.practice and score.first_score is None


def first_result(player_id: int, slug: str, seed: int) -> Result | None:
    """Where the player's first try at a deal ended, unless they gave it up for practice."""
    first = next(first_endings(player_id, slug, seed), None)
    return first.result if first and not first.result.practice else None


def first_endings(player_id: int, slug: str, seed: int) -> Iterator[FirstEnding]:
    """The earliest first. There are several where devices played the deal before they were linked."""
    tries = models.Run.objects.filter(IS_GAME, player_id=player_id, seed=seed, edition__slug=slug)
    endings = models.Command.objects.filter(run__in=tries, first_ending=True)
    # A fork has a copy of its source's ending.
    for run_id, seq, at in endings.order_by("at", "run__born_practice").values_list("run_id", "seq", "at"):
        summary = Summary.of(tries.get(pk=run_id))
        yield FirstEnding(run_id, at, log.run_after(summary.edition, run_id, summary.start(), seq))


def differences(share: models.Share) -> Iterator[str]:
    """For `verify`: what a challenge claims that its player's logs do not bear out."""
    row = share.run
    along = set(_results_along(row))
    firsts = {each.result for each in first_endings(row.player_id, row.edition.slug, row.seed)}
    if (claimed := Result(share.score, share.practice, share.assisted)) not in along:
        yield f"its challenge has {claimed}, which the log never gives"
    if share.first_score is not None:
        first = Result(share.first_score, practice=False, assisted=share.first_assisted)
        if first not in firsts:
            yield f"its challenge has the first {first}, which no log gives"
    for target in set(share.answers.values_list("target", flat=True)) - {
        each.score for each in along | firsts
    }:
        yield f"an answer to its challenge is held against {target}, which no log gives"


def _results_along(row: models.Run) -> Iterator[Result]:
    summary = Summary.of(row)
    run = summary.start()
    yield Result.of(run)
    for command in log.stream_commands(row.pk, row.seq):
        run, _ = log.replay_command(summary.edition, run, command)
        yield Result.of(run)
