"""Replays a player's logs, and names everything stored that differs from the result."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from game import models
from game.rules.match import FaultyMatch, checked_rival_score
from game.rules.record import Record, merge_records
from game.rules.setup import FaultySetup, check_setup
from game.store import log
from game.store.database import sql
from game.store.kinds import kind_named
from game.store.matches import MATCH_KIND, read_match
from game.store.records import brief_of, briefs_of, unreadable_records, whole_records
from game.store.replay import BrokenLog, Replay
from game.store.setups import read_setup, stored_setup
from game.store.summaries import SUMMARY_FIELDS, Summary


def audit_player(player_id: int) -> Iterator[str]:
    """Call it inside a snapshot."""
    replayed: dict[str, Record] = defaultdict(Record)
    for row in models.Run.objects.filter(player_id=player_id).order_by("id"):
        summary = Summary.of(row)
        if problem := _setup_problem(summary) or _match_problem(summary):
            yield f"run {summary.uuid}: {problem}"
            continue
        replay = Replay(summary)
        for problem in _audit_run(summary, replay):
            yield f"run {summary.uuid}: {problem}"
        replayed[summary.edition.id] = merge_records(replayed[summary.edition.id], replay.record)
    counted = sql.value("SELECT commands FROM game_player WHERE id=%s", [player_id])
    logged = models.Command.objects.filter(run__player_id=player_id).count()
    if counted not in (None, logged):
        yield f"storage: {counted} commands are counted, but the logs hold {logged}"
    for slug in sorted(unreadable_records(player_id)):
        yield f"record in {slug}: it cannot be read"
    stored, briefs = whole_records(player_id), briefs_of(player_id)
    for slug in sorted(replayed.keys() | stored.keys()):
        record = stored.get(slug, Record())
        for problem in _differences(record, replayed[slug], Record.__struct_fields__):
            yield f"record in {slug}: {problem}"
        expected = brief_of(record)
        if slug in briefs and (briefs[slug].finished, len(briefs[slug].record.clean)) != (
            expected.finished,
            len(expected.record.clean),
        ):
            yield f"record in {slug}: its counts of finished seeds differ from its endings"


def _setup_problem(summary: Summary) -> str:
    try:
        if setup := read_setup(summary.setup):
            check_setup(summary.edition, setup)
    except (msgspec.DecodeError, FaultySetup) as error:
        return f"its setup is faulty: {error}"
    _, expected = stored_setup(summary.slug, setup)
    if summary.setup_id != expected:
        return f"setup_id is {summary.setup_id!r}, but its setup gives {expected!r}"
    return ""


def _match_problem(summary: Summary) -> str:
    """Replays the rival's side."""
    if not summary.match:
        return "it is of the kind match, but has no rival" if summary.kind == MATCH_KIND else ""
    try:
        stored = read_match(summary.match)
        score = checked_rival_score(summary.edition, summary.seed, stored)
    except (msgspec.DecodeError, FaultyMatch) as error:
        return f"its match is faulty: {error}"
    if summary.kind != MATCH_KIND:
        return f"it has a rival, but is of the kind {summary.kind!r}"
    if score != stored.rival_score:
        return f"its rival's score is {stored.rival_score}, but the rival's moves give {score}"
    return ""


def _audit_run(summary: Summary, replay: Replay) -> Iterator[str]:
    stored = "SELECT seq,state FROM game_checkpoint WHERE run_id=%s AND format=%s"
    checkpoints: dict[int, str] = dict(sql.fetch(stored, [summary.id, log.CHECKPOINT_FORMAT]))
    newest = sql.value("SELECT max(seq) FROM game_command WHERE run_id=%s", [summary.id])
    results = kind_named(summary.kind).check_result(summary.id)
    try:
        for command in log.stream_commands(summary.id, newest or 0):
            for problem in _differences(command, replay.take(command), ("piece", "points", "lines", "dealt")):
                yield f"command {command.seq}: {problem}"
            results.follow(command, replay.run)
            if command.seq in checkpoints and not _holds(checkpoints[command.seq], replay):
                yield f"the checkpoint at command {command.seq} differs from the replay"
    except BrokenLog as error:
        yield str(error)
        return
    yield from _differences(summary, replay.summary, SUMMARY_FIELDS)
    yield from results.differences()
    if checkpoints and max(checkpoints) > replay.summary.seq:
        yield f"the checkpoint at command {max(checkpoints)} is past the end of the log"


def _holds(checkpoint: str, replay: Replay) -> bool:
    try:
        return log.read_checkpoint(checkpoint, replay.summary.start()) == replay.run
    except msgspec.DecodeError:
        return False


def _differences(stored: object, replayed: object, fields: tuple[str, ...]) -> Iterator[str]:
    for field in fields:
        has, should = getattr(stored, field), getattr(replayed, field)
        if has != should:
            shown = [sorted(value) if isinstance(value, frozenset) else value for value in (has, should)]
            yield f"{field} is {shown[0]!r}, but the log gives {shown[1]!r}"
