"""Reads and writes records. Callers hold the player's lock, so a record only ever merges upward."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from game import models
from game.rules.edition import Edition
from game.rules.record import CLEAN_RUNS_FOR_STAR, Record, is_first_ending, merge_records, note_ending
from game.rules.run import Run
from game.store import log
from game.store.database import sql
from game.store.database.steps import COMMANDS_PER_STEP, in_groups
from game.store.replay import BrokenLog, Replay
from game.store.setups import IS_GAME
from game.store.summaries import Summary
from game.store.tasks import HeldTask

RecordKey = tuple[int, str]
"""A player's row id and an edition id."""


class BriefRecord(msgspec.Struct, frozen=True, gc=False):
    """A record without its long list of finished seeds: their number, and enough clean ones for the star."""

    record: Record = Record()
    finished: int = 0


_FIELDS = ("best", "best_fresh", "mode_bests", "stars", "finished", "clean_seeds")
_Row = tuple[int, int, str, str, int, str]
_SELECT = (
    f"SELECT player_id,slug,{','.join(_FIELDS)} FROM (VALUES {{rows}}) AS wanted "
    "JOIN game_record ON player_id=wanted.column1 AND slug=wanted.column2"
)
_UPSERT = (
    f"INSERT INTO game_record (player_id,slug,{','.join(_FIELDS)}) VALUES {{rows}} "
    f"ON CONFLICT (player_id,slug) DO UPDATE SET {','.join(f'{name}=excluded.{name}' for name in _FIELDS)}"
)
_UPSERT_ENDINGS = (
    "INSERT INTO game_ending (player_id,slug,seed,is_clean) VALUES {rows} "
    "ON CONFLICT (player_id,slug,seed) DO UPDATE SET is_clean=excluded.is_clean"
)


def read_briefs(wanted: Sequence[RecordKey], *, mends: bool = False) -> dict[RecordKey, BriefRecord]:
    """The logs stand in for a row that cannot be read. Only a holder of the players' locks may mend it."""
    briefs = dict.fromkeys(wanted, BriefRecord())
    for row in sql.with_rows(_SELECT, wanted):
        key, brief = row[:2], _brief(row[2:])
        briefs[key] = brief or brief_of(replayed_record(key))
        if mends and not brief:
            write_briefs({key: briefs[key]})
    return briefs


def briefs_of(player_id: int | None) -> dict[str, BriefRecord]:
    return {
        slug: brief or brief_of(replayed_record((player_id or 0, slug)))
        for slug, brief in _stored_briefs(player_id or 0).items()
    }


def unreadable_records(player_id: int) -> set[str]:
    return {slug for slug, brief in _stored_briefs(player_id).items() if not brief}


def _stored_briefs(player_id: int) -> dict[str, BriefRecord | None]:
    rows = sql.fetch(f"SELECT slug,{','.join(_FIELDS)} FROM game_record WHERE player_id=%s", [player_id])
    return {row[0]: _brief(row[1:]) for row in rows}


def replayed_record(key: RecordKey, on_command: Callable[[], None] = lambda: None) -> Record:
    record = Record()
    for row in models.Run.objects.filter(IS_GAME, player_id=key[0], edition__slug=key[1]):
        replay = Replay(Summary.of(row))
        with suppress(BrokenLog):  # `verify` reports it.
            for command in log.stream_commands(row.pk, row.seq):
                replay.take(command)
                on_command()
        record = merge_records(record, replay.record)
    return record


def write_briefs(briefs: Mapping[RecordKey, BriefRecord]) -> None:
    rows = [
        (
            *key,
            brief.record.best,
            brief.record.best_fresh,
            msgspec.json.encode(brief.record.mode_bests, order="sorted").decode(),
            " ".join(sorted(brief.record.stars)),
            brief.finished,
            " ".join(map(str, sorted(brief.record.clean)[:CLEAN_RUNS_FOR_STAR])),
        )
        for key, brief in briefs.items()
    ]
    sql.with_rows(_UPSERT, rows)


def has_finished(key: RecordKey, seed: int) -> bool:
    statement = "SELECT 1 FROM game_ending WHERE player_id=%s AND slug=%s AND seed=%s"
    return bool(sql.fetch(statement, (*key, seed)))


def add_ending(edition: Edition, key: RecordKey, brief: BriefRecord, run: Run) -> tuple[BriefRecord, bool]:
    """Returns the record with this ending, and whether it is a first one."""
    was_finished = has_finished(key, run.seed)
    if not is_first_ending(run, was_finished=was_finished):
        return brief, False
    record = note_ending(edition, brief.record, run, first=True)
    is_clean = run.seed in record.clean
    if is_clean or not was_finished:
        sql.with_rows(_UPSERT_ENDINGS, [(*key, run.seed, is_clean)])
    return BriefRecord(replace(record, finished=frozenset()), brief.finished + (not was_finished)), True


def whole_records(player_id: int) -> dict[str, Record]:
    """A player's records with every finished seed."""
    endings: dict[str, dict[int, bool]] = defaultdict(dict)
    rows = models.Ending.objects.filter(player_id=player_id)
    for slug, seed, is_clean in rows.values_list("slug", "seed", "is_clean"):
        endings[slug][seed] = is_clean
    return {
        slug: replace(
            brief.record,
            finished=frozenset(endings[slug]),
            clean=frozenset(seed for seed, is_clean in endings[slug].items() if is_clean),
        )
        for slug, brief in briefs_of(player_id).items()
    }


def brief_of(whole: Record) -> BriefRecord:
    clean = frozenset(sorted(whole.clean)[:CLEAN_RUNS_FOR_STAR])
    return BriefRecord(replace(whole, finished=frozenset(), clean=clean), len(whole.finished))


def add_records(player_id: int, gained: Mapping[str, Record], task: HeldTask) -> None:
    """Merges whole records into a player's, in steps. Doing it again changes nothing."""
    held = whole_records(player_id)
    merged = {slug: merge_records(held.get(slug, Record()), record) for slug, record in gained.items()}
    endings = (
        (player_id, slug, seed, seed in merged[slug].clean)
        for slug, record in gained.items()
        for seed in sorted(record.finished)
    )
    for some in in_groups(endings, COMMANDS_PER_STEP):
        with task.step():
            sql.with_rows(_UPSERT_ENDINGS, some)
    briefs = {(player_id, slug): brief_of(record) for slug, record in merged.items()}
    with task.step():
        write_briefs(briefs)


def move_records(source_id: int, target_id: int, task: HeldTask) -> None:
    """Call it once the target has the runs of both."""
    for slug in sorted(unreadable_records(source_id) | unreadable_records(target_id)):
        record = replayed_record((target_id, slug), task.keep_holding)
        with task.step():
            replace_record((target_id, slug), record)
            replace_record((source_id, slug), Record())
    add_records(target_id, whole_records(source_id), task)


def replace_record(key: RecordKey, record: Record) -> None:
    """The one way in which a record can fall: it is damaged, or was made of runs that belong to another."""
    for table in (models.Record, models.Ending):
        table.objects.filter(player_id=key[0], slug=key[1]).delete()
    sql.with_rows(_UPSERT_ENDINGS, [(*key, seed, seed in record.clean) for seed in sorted(record.finished)])
    if record != Record():
        write_briefs({key: brief_of(record)})


@lru_cache(maxsize=4096)
def _brief(row: tuple[object, ...]) -> BriefRecord | None:
    """None if the row is damaged."""
    try:
        best, best_fresh, mode_bests, stars, finished, clean = msgspec.convert(row, _Row)
        bests, seeds = (
            msgspec.json.decode(mode_bests, type=dict[str, int]),
            frozenset(map(int, clean.split())),
        )
    except (ValueError, msgspec.DecodeError):
        return None
    return BriefRecord(Record(best, best_fresh, bests, frozenset(stars.split()), clean=seeds), finished)
