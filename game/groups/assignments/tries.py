"""Notes members' moves in set puzzles as the writer logs them, so an imported game never counts."""

from collections.abc import Iterator

import msgspec
from django.db.models import F, Min, QuerySet

from game import clock, models
from game.limits import assignments as limits
from game.live import hub
from game.rules.position import Placement
from game.rules.run import Refused, Run
from game.store import log
from game.store.database import sql
from game.store.dated_help import HELP
from game.store.kinds import PuzzleRun
from game.store.log import LoggedCommand
from game.store.summaries import Summary
from game.together.race.store.moves import counting, within_own_time
from game.together.race.store.puzzles import PUZZLE_KIND

# For this long after its week, a set still takes solutions, which are marked as late.
LATE_MS = 14 * clock.DAY

Line = tuple[Placement, ...]

_SET_THAT_WEEK = """
    SELECT puzzle.id, puzzle.puzzle_set_id, place.id FROM game_member AS place
    JOIN game_puzzleset AS given ON given.group_id=place.group_id
    JOIN game_setpuzzle AS puzzle ON puzzle.puzzle_set_id=given.id
    WHERE place.player_id=%s AND place.plays AND place.joined<=%s
    AND given.race_id IS NULL AND given.created<=%s AND given.ends>%s AND puzzle.setup_id=%s
"""


def set_topic(set_id: int) -> str:
    return f"puzzle-set:{set_id}"


def takes_moves(puzzle_set: models.PuzzleSet) -> bool:
    return puzzle_set.race_id is None and clock.now() < puzzle_set.ends + LATE_MS


def dead_ends_in(stored: str) -> list[Line]:
    return msgspec.json.decode(stored, type=list[Line])


def note_command(played: PuzzleRun, command: LoggedCommand, run: Run) -> None:
    at = command.at
    wanted = (played.player_id, at, at, at - LATE_MS, played.setup_id)
    counted = sql.fetch(_SET_THAT_WEEK, wanted) if played.is_in_group else []
    beside_round = []
    if played.kind == PUZZLE_KIND:
        counted += _this_round(within_own_time(counting(played.id, at), command.ms), played)
    elif played.is_in_group and (command.op in HELP or run.position.placements == 1 or run.over):
        # A round's puzzle can also be worked out on the map or by its link. Not every move need ask.
        seats = models.Racer.objects.filter(player_id=played.player_id)
        beside_round = _this_round(seats.filter(race__starts__lte=at, race__ends__gt=at), played)
    for place in (*counted, *beside_round):
        puzzle_id, set_id, member_id = place
        if _note(puzzle_id, member_id, played, command, run, is_beside_round=place in beside_round):
            hub.announce_on_commit(set_topic(set_id))


def _this_round(seats: QuerySet[models.Racer], played: PuzzleRun) -> list[tuple[int, int, int]]:
    found = seats.filter(
        member__isnull=False,
        race__puzzle_set__puzzles__number=F("race__round"),
        race__puzzle_set__puzzles__setup_id=played.setup_id,
    )
    return list(found.values_list("race__puzzle_set__puzzles", "race__puzzle_set", "member"))


def _note(
    puzzle_id: int,
    member_id: int,
    played: PuzzleRun,
    command: LoggedCommand,
    run: Run,
    *,
    is_beside_round: bool,
) -> bool:
    """Returns whether the leader's table has changed."""
    run_id = played.id
    earlier = list(models.SetTry.objects.filter(puzzle_id=puzzle_id, member_id=member_id))
    if solutions := [row for row in earlier if row.solved]:
        # Help can arrive after the solution that it came before.
        helped = [row.pk for row in solutions if command.at < row.solved and row.run_id != run_id]
        own = models.SetTry.objects.filter(pk__in=helped, run__player_id=played.player_id)
        return (is_beside_round or command.op in HELP) and own.update(assisted=True) > 0
    row = next((row for row in earlier if (row.run_id, row.last_seq) == (run_id, command.seq - 1)), None)
    if row is None:
        if len(earlier) >= limits.TRIES_KEPT and run.outcome != "solved":
            return False
        row = models.SetTry(puzzle_id=puzzle_id, member_id=member_id, run_id=run_id, first_seq=command.seq)
    _follow(row, command, run, is_beside_round=is_beside_round)
    row.save()
    for other in earlier if row.solved else ():
        if other is not row and other.assisted and _was_helped_after(other, row.solved):
            other.delete()  # As if it had arrived in its turn.
    return not earlier or run.over


def _was_helped_after(row: models.SetTry, solved: int) -> bool:
    stretch = models.Command.objects.filter(run_id=row.run_id or 0, seq__range=(row.first_seq, row.last_seq))
    first = stretch.filter(op__in=HELP).aggregate(at=Min("at", default=0))["at"]
    return bool(solved < first <= clock.now())


def _follow(row: models.SetTry, command: LoggedCommand, run: Run, *, is_beside_round: bool) -> None:
    row.last_seq = command.seq
    row.assisted = row.assisted or is_beside_round or command.op in HELP
    if is_beside_round or command.op not in ("place", "redo"):
        return
    line = run.line[: run.cursor]
    lines = [other for other in dead_ends_in(row.dead_ends) if line[: len(other)] != other]
    if run.outcome == "solved":
        row.solved = command.at
    elif len(lines) < limits.DEAD_ENDS_KEPT and all(other[: len(line)] != line for other in lines):
        lines.append(line)
    row.dead_ends = msgspec.json.encode(lines).decode()


def problems() -> Iterator[str]:
    """For `verify`. A try whose run was deleted stays as it ended."""
    rows = models.SetTry.objects.select_related("run", "puzzle__puzzle_set", "member").order_by("pk")
    for row in rows.iterator():
        if row.member.group_id != row.puzzle.puzzle_set.group_id:
            yield f"set puzzle {row}: its member belongs to another group"
        if row.run:
            yield from (f"set puzzle {row}: {problem}" for problem in _differences(row, row.run))


def _differences(row: models.SetTry, stored: models.Run) -> Iterator[str]:
    if stored.setup_id != row.puzzle.setup_id:
        yield "its run is on another puzzle"
        return
    replayed, is_round = models.SetTry(last_seq=0), row.puzzle.puzzle_set.race_id is not None
    is_beside_round = is_round and row.assisted and not row.solved and stored.kind != PUZZLE_KIND
    try:
        summary = Summary.of(stored)
        run = summary.start()
        for command in log.stream_commands(stored.pk, row.last_seq):
            run, _ = log.replay_command(summary.edition, run, command)
            if command.seq >= row.first_seq:
                _follow(replayed, command, run, is_beside_round=is_beside_round)
    except (Refused, msgspec.DecodeError):
        yield "its run does not replay"
        return
    if row.solved and row.assisted and not replayed.assisted:
        others = stored.player.runs.filter(setup_id=stored.setup_id).exclude(pk=stored.pk)
        before = models.Command.objects.filter(run__in=others, at__lt=row.solved)
        replayed.assisted = (before if is_round else before.filter(op__in=HELP)).exists()
    # Two copies of a log may date a move differently, so the time itself is not compared.
    row.solved, replayed.solved = bool(row.solved), bool(replayed.solved)
    for field in ("last_seq", "assisted", "solved", "dead_ends"):
        if (has := getattr(row, field)) != (should := getattr(replayed, field)):
            yield f"{field} is {has!r}, but the log gives {should!r}"
