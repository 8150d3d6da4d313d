"""Keeps each side's first result on a challenge's deal, for a link's answers and for members' challenges."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from game import clock, models
from game.rules.deal import HAND_SIZE
from game.rules.match import recorded_moves
from game.rules.position import Placement
from game.rules.run import Refused, Run
from game.store import log
from game.store.database.snapshot import snapshot
from game.store.dated_help import Help, help_before, help_in_run
from game.store.editions import slug_at
from game.store.matches import IS_MATCH
from game.store.summaries import Summary
from game.together.share.scores import FirstEnding, Result, first_endings

Side = TypeVar("Side", models.Answer, models.DuelSide)


class Ending(NamedTuple):
    seq: int
    """The length of the log that counts."""
    at: int
    run: Run


def first_ending_in(row: models.Run) -> Ending | None:
    """Raises Refused for a log that does not replay."""
    summary = Summary.of(row)
    run = summary.start()
    for command in log.stream_commands(row.pk, row.seq):
        run, _outcome = log.replay_command(summary.edition, run, command)
        if run.over:
            return Ending(command.seq, command.at, run)
    return None


def note_ending(sides: QuerySet[Side], run_id: int, run: Run, at: int) -> list[Side]:
    """For the writer. Returns those that it decides.

    A first try that was played offline takes the place of a later game that reached the server before it.
    """
    is_open = Q(ended=0) if run.practice or run.assisted else Q(ended=0) | Q(ended__gt=at)
    on_deal = {"player__runs": run_id, "player__runs__edition__slug": F("edition__slug")}
    decided = [side for side in sides.filter(is_open, seed=run.seed, **on_deal) if _decides(side, run)]
    for side in decided:
        _store(side, run_id, at, run)
    return decided


def note_late_help(sides: QuerySet[Side], player_id: int, seed: int, at: int) -> list[Side]:
    """For the writer. Returns those that it changes."""
    changed = []
    for side in sides.filter(player_id=player_id, seed=seed, ended__gte=at, run__isnull=False):
        row, stored = models.Run.objects.get(pk=side.run_id or 0), Help(side.practice, side.assisted)
        # What the run itself had at its ending is stored already, so its start will do.
        if (had := stored | help_before(row.pk, Summary.of(row).start(), side.ended)) != stored:
            sides.filter(pk=side.pk).update(**had._asdict())
            changed.append(side)
    return changed


def catch_up(side: Side) -> None:
    """Counts an ending from before the side was this player's. Call it with their lock."""
    if side.ended or side.player_id is None:
        return
    with suppress(Refused):  # `verify` reports it.
        for ending in _endings_on_deal(side.player_id, slug_at(side.edition_id), side.seed):
            if _decides(side, ending.run):
                _store(side, ending.run_id, ending.at, ending.run)
                break


def _endings_on_deal(player_id: int, slug: str, seed: int) -> Iterator[FirstEnding]:
    """A match need not be a first ending: a longer game on its deal may have come before it."""
    yield from first_endings(player_id, slug, seed)
    ended = models.Run.objects.filter(IS_MATCH, player_id=player_id, seed=seed, edition__slug=slug, over=True)
    for row in ended.order_by("created"):
        summary = Summary.of(row)
        at = row.commands.filter(op="place").latest("seq").at
        yield FirstEnding(row.pk, at, log.run_after(summary.edition, row.pk, summary.start(), row.seq))


def _decides(side: Side, ended: Run) -> bool:
    """A game with more hands than the rival had is no answer to them."""
    if ended.hands:
        return ended.hands == side.hands
    return not side.hands or ended.position.placements <= HAND_SIZE * side.hands


def moves_of(side: Side) -> tuple[Placement, ...] | None:
    """Its game, for the other side to play against. None until it ends, and once its player deletes it."""
    row = models.Run.objects.filter(pk=side.run_id or 0).first()
    if row is None:
        return None
    # A match has nothing after its ending, so only a plain game needs a replay to find that.
    ending = None if row.match else first_ending_in(row)
    return recorded_moves(log.stream_commands(row.pk, ending.seq if ending else row.seq), side.hands)


def _result_at(run_id: int, at: int, run: Run) -> Result:
    return Result(run.position.score, *help_before(run_id, run, at))


def _store(side: Side, run_id: int, at: int, run: Run) -> None:
    now, result = clock.now(), _result_at(run_id, at, run)
    columns = result._asdict() | {"run_id": run_id, "ended": max(1, min(at, now)), "heard": now}
    type(side).objects.filter(pk=side.pk).update(**columns)


def follow_kept_copies(sides: QuerySet[Side], kept_by_dropped: Mapping[int, int]) -> None:
    """Two copies of a run have the same moves, but only one may have been found to be practice."""
    for side in sides.filter(run_id__in=kept_by_dropped):
        kept = models.Run.objects.get(pk=kept_by_dropped[side.run_id or 0])
        columns: dict[str, Any] = {"run_id": kept.pk}
        with suppress(Refused):
            if ending := first_ending_in(kept):
                columns |= _result_at(kept.pk, ending.at, ending.run)._asdict()
        sides.filter(pk=side.pk).update(**columns)


def audit(sides: QuerySet[Side]) -> Iterator[str]:
    """A result whose player has deleted their games has no log left to check."""
    checked = sides.filter(run__player__is_busy=False)
    for pk in list(checked.order_by("pk").values_list("pk", flat=True)):
        with snapshot(), suppress(Refused):  # A log that does not replay is reported with its player.
            for side in checked.filter(pk=pk):
                row = models.Run.objects.get(pk=side.run_id or 0)
                ending, stored = first_ending_in(row), Result(side.score, side.practice, side.assisted)
                if row.seed != side.seed or slug_at(row.revision) != slug_at(side.edition_id):
                    yield f"{side}: run {row.uuid} is on another deal"
                elif not ending or not _bears_out(row.pk, ending, stored):
                    yield f"{side} has {stored}, but run {row.uuid} gives {ending and Result.of(ending.run)}"


def _bears_out(run_id: int, ending: Ending, stored: Result) -> bool:
    """Help in runs that a link or a file brought after the ending is not held against it."""
    logged, dated = Result.of(ending.run), _result_at(run_id, ending.at, ending.run)
    own = Result(logged.score, *help_in_run(run_id, ending.run, ending.at))
    return all(has in given for has, *given in zip(stored, logged, own, dated, strict=True))


def exported(side: Side, result: Result) -> dict[str, Any]:
    deal = {"edition": slug_at(side.edition_id), "seed": side.seed}
    return deal | (result._asdict() if side.ended else {})


def your_help(result: Result) -> str:
    return _("You had practice.") if result.practice else _("You used undo or hints.") * result.assisted


def their_help(result: Result) -> str:
    return _("They had practice.") if result.practice else _("They used undo or hints.") * result.assisted
