"""Reads and writes records. Callers hold the player's lock, so a record only ever merges upward."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from game import models
from game.rules.record import CLEAN_RUNS_FOR_STAR, Record, merge_records, note_ending
from game.rules.run import Run
from game.store import sql

RecordKey = tuple[int, str]
"""A player's row id and an edition id."""


class Standing(msgspec.Struct, frozen=True, gc=False):
    """A record without its long list of finished seeds: their number, and enough clean ones for the star."""

    record: Record = Record()
    finished: int = 0


_FIELDS = ("best", "best_fresh", "mode_bests", "stars", "finished", "clean_seeds")
_SELECT = (
    f"SELECT player_id,slug,{','.join(_FIELDS)} FROM (VALUES {{rows}}) AS wanted "
    "JOIN game_record ON player_id=wanted.column1 AND slug=wanted.column2"
)
_UPSERT = (
    f"INSERT INTO game_record (player_id,slug,{','.join(_FIELDS)}) VALUES {{rows}} "
    f"ON CONFLICT (player_id,slug) DO UPDATE SET {','.join(f'{name}=excluded.{name}' for name in _FIELDS)}"
)


def read_standings(wanted: Sequence[RecordKey]) -> dict[RecordKey, Standing]:
    found = {(row[0], row[1]): _standing(*row[2:]) for row in sql.with_rows(_SELECT, wanted)}
    return {key: found.get(key) or Standing() for key in wanted}


def standings_of(player_id: int | None) -> dict[str, Standing]:
    rows = models.Record.objects.filter(player_id=player_id or 0).values_list("slug", *_FIELDS)
    return {row[0]: _standing(*row[1:]) for row in rows}


def write_standings(standings: Mapping[RecordKey, Standing]) -> None:
    rows = [
        (
            *key,
            standing.record.best,
            standing.record.best_fresh,
            msgspec.json.encode(standing.record.mode_bests, order="sorted").decode(),
            " ".join(sorted(standing.record.stars)),
            standing.finished,
            " ".join(map(str, sorted(standing.record.clean)[:CLEAN_RUNS_FOR_STAR])),
        )
        for key, standing in standings.items()
    ]
    sql.with_rows(_UPSERT, rows)


def has_finished(key: RecordKey, seed: int) -> bool:
    statement = "SELECT 1 FROM game_ending WHERE player_id=%s AND slug=%s AND seed=%s"
    return bool(sql.fetch(statement, (*key, seed)))


def add_first_ending(key: RecordKey, standing: Standing, run: Run) -> Standing:
    record = note_ending(standing.record, run, first=True)
    is_clean = run.seed in record.clean
    models.Ending.objects.create(player_id=key[0], slug=key[1], seed=run.seed, is_clean=is_clean)
    return Standing(replace(record, finished=frozenset()), standing.finished + 1)


def whole_records(player_id: int) -> dict[str, Record]:
    """A player's records with every finished seed."""
    endings: dict[str, dict[int, bool]] = defaultdict(dict)
    rows = models.Ending.objects.filter(player_id=player_id)
    for slug, seed, is_clean in rows.values_list("slug", "seed", "is_clean"):
        endings[slug][seed] = is_clean
    return {
        slug: replace(
            standing.record,
            finished=frozenset(endings[slug]),
            clean=frozenset(seed for seed, is_clean in endings[slug].items() if is_clean),
        )
        for slug, standing in standings_of(player_id).items()
    }


def standing_from(whole: Record) -> Standing:
    clean = frozenset(sorted(whole.clean)[:CLEAN_RUNS_FOR_STAR])
    return Standing(replace(whole, finished=frozenset(), clean=clean), len(whole.finished))


def add_records(player_id: int, gained: Mapping[str, Record]) -> None:
    """Merges whole records into a player's."""
    held = whole_records(player_id)
    merged = {slug: merge_records(held.get(slug, Record()), record) for slug, record in gained.items()}
    write_standings({(player_id, slug): standing_from(record) for slug, record in merged.items()})
    sql.with_rows(
        "INSERT INTO game_ending (player_id,slug,seed,is_clean) VALUES {rows} "
        "ON CONFLICT (player_id,slug,seed) DO UPDATE SET is_clean=excluded.is_clean",
        [
            (player_id, slug, seed, seed in merged[slug].clean)
            for slug, record in gained.items()
            for seed in record.finished
        ],
    )


@lru_cache(maxsize=4096)
def _standing(best: int, best_fresh: int, mode_bests: str, stars: str, finished: int, clean: str) -> Standing:
    bests = msgspec.json.decode(mode_bests)
    seeds = frozenset(map(int, clean.split()))
    return Standing(Record(best, best_fresh, bests, frozenset(stars.split()), clean=seeds), finished)
