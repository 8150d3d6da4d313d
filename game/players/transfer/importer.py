"""Imports an export file, believing nothing in it that a replay can work out.

Runs are replayed into a player that no device points to, in small transactions that do not hold up
play. One short transaction then merges that player into the real one, so an import is all or nothing.
"""

import threading
from collections import defaultdict
from typing import IO, NamedTuple

import msgspec
from django.db import transaction

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.limits import sizes
from game.play.messages import UNREADABLE
from game.players.devices import locked_player
from game.players.transfer.background import alone, politely
from game.players.transfer.export_file import Export, SavedRun, Settings, invalid_file, parse_export
from game.players.transfer.merging import adds_nothing, merge_players
from game.rules.edition import Edition
from game.rules.edition_file import EditionError, edition_from
from game.rules.record import Record, merge_records
from game.rules.run import Run
from game.store import kinds, log
from game.store.editions import store_edition
from game.store.players import find_player
from game.store.records import add_records
from game.store.replay import BrokenLog, Replay
from game.store.summaries import Summary, write_summaries

_COMMANDS_PER_COMMIT = 1_000
_importing = threading.Lock()


class Imported(NamedTuple):
    runs: int
    gained: int
    """How many of them were new or longer."""
    settings: Settings | None


def import_export(file: IO[bytes], caller: Caller) -> Imported:
    """Raises Declined with the cause."""
    with alone(_importing, "import"):
        export = parse_export(file.read())
        runs = [run for run in export.runs if run.commands]
        if len({run.run.lower() for run in runs}) < len(runs):
            raise Declined("That file holds two runs with the same id.")
        revisions = _store_editions(export, runs)
        staging = models.Player.objects.create()
        try:
            records = _stage_runs(staging.pk, runs, revisions, caller.token_hash)
            _stage_features(staging.pk, export)
            with transaction.atomic():
                add_records(staging.pk, records)
                player_id = locked_player(caller).id
                gained = merge_players(staging.pk, player_id)
        finally:
            for leftover in staging.runs.all():
                leftover.delete()
            staging.delete()
        return Imported(len(runs), gained, export.settings)


def _stage_runs(
    staging_id: int, runs: list[SavedRun], revisions: dict[str, str], token_hash: str
) -> dict[str, Record]:
    """Returns their records. Runs that the player has already are dropped now, to keep the merge short."""
    player = find_player(token_hash)
    records: dict[str, Record] = defaultdict(Record)
    for run in runs:
        replay = _stage_run(staging_id, run, revisions[run.revision])
        staged = models.Run.objects.get(pk=replay.summary.id)
        if player and adds_nothing(staged, player.id):
            staged.delete()
        else:
            slug = replay.summary.edition.id
            records[slug] = merge_records(records[slug], replay.record)
    return records


def _stage_features(staging_id: int, export: Export) -> None:
    try:
        for feature in kinds.features:
            feature.stage_import(export.together, staging_id)
    except msgspec.ValidationError as error:
        raise invalid_file(error) from None


def _read_edition(text: msgspec.Raw) -> Edition:
    if len(text) > sizes.EDITION_BYTES:
        raise EditionError(f"it is over the limit of {sizes.EDITION_BYTES:,} bytes")
    return edition_from(msgspec.json.decode(text))


def _store_editions(export: Export, runs: list[SavedRun]) -> dict[str, str]:
    """For each revision that the file names, the revision that its rules really have."""
    editions = {}
    for run in runs:
        if run.revision not in export.editions:
            raise Declined(f"Run {run.run} needs an edition that is not in the file.")
        if run.revision not in editions:
            try:
                editions[run.revision] = _read_edition(export.editions[run.revision])
            except (EditionError, *UNREADABLE) as error:
                raise Declined(f"The edition of run {run.run} is faulty: {str(error)[:300]}.") from None
    for edition in editions.values():
        store_edition(edition, imported=True)
    return {named: edition.revision for named, edition in editions.items()}


def _stage_run(player_id: int, saved: SavedRun, revision: str) -> Replay:
    now = clock.now()
    forked_at = min(saved.forked_at, len(saved.commands))
    row = models.Run.objects.create(
        player_id=player_id,
        uuid=saved.run.lower(),
        edition_id=revision,
        mode=saved.mode,
        seed=saved.seed,
        born_practice=saved.practice,
        forked_at=forked_at,
        forked_ms=saved.commands[forked_at - 1].ms if forked_at else 0,
        created=min(saved.created, now),
        touched=min(saved.touched, now),
    )
    replay = Replay(Summary.of(row))
    for start in range(0, len(saved.commands), _COMMANDS_PER_COMMIT):
        try:
            commands, checkpoints = _replay_part(replay, saved, start)
        except BrokenLog as error:
            raise Declined(f"The log of run {saved.run} does not replay: {error}") from None
        replay.summary.ms = max(replay.summary.ms, saved.ms)
        with transaction.atomic():
            log.append_commands(commands)
            log.save_checkpoints(checkpoints)
            write_summaries([replay.summary])
    return replay


def _replay_part(
    replay: Replay, saved: SavedRun, start: int
) -> tuple[list[tuple[int, log.LoggedCommand]], list[tuple[int, int, Run]]]:
    commands, checkpoints = [], []
    part = saved.commands[start : start + _COMMANDS_PER_COMMIT]
    for seq, sent in enumerate(politely(part), start=start + 1):
        slot, row, col = (sent.slot, sent.row, sent.col) if sent.op == "place" else (None, None, None)
        command = log.LoggedCommand(
            *(seq, sent.id, sent.op, slot, row, col, sent.ms, sent.at),
            made_practice=sent.made_practice,
            first_ending=sent.first_ending,
        )
        commands.append((replay.summary.id, replay.take(command)))
        if seq % log.CHECKPOINT_EVERY == 0:
            checkpoints.append((replay.summary.id, seq, replay.run))
    return commands, checkpoints
