"""Moves one player's runs and records to another, for a device link or an import. No history is lost."""

import uuid

from game import models
from game.rules.deal import roll
from game.store import kinds, log
from game.store.records import add_records, whole_records
from game.store.replay import Replay
from game.store.summaries import Summary, write_summaries


def merge_players(source_id: int, target_id: int) -> int:
    """Returns how many runs were new or longer. The caller locks both players and deletes the source."""
    played = models.Run.objects.filter(player_id=source_id, seq__gt=0)
    taken = models.Run.objects.filter(player_id=target_id).values("uuid")
    clashing = list(played.filter(uuid__in=taken))
    gained = played.exclude(uuid__in=taken).update(player_id=target_id)
    gained += sum(_merge_run(run, target_id) for run in clashing)
    add_records(target_id, whole_records(source_id))
    for feature in kinds.features:
        feature.merge(source_id, target_id)
    return gained


def adds_nothing(incoming: models.Run, target_id: int) -> bool:
    """Needs no lock: logs and times only grow, so what is true now stays true."""
    held = models.Run.objects.filter(
        player_id=target_id, uuid=incoming.uuid, ms__gte=incoming.ms, touched__gte=incoming.touched
    ).first()
    return held is not None and _common_length(incoming, held) == incoming.seq


def _merge_run(incoming: models.Run, target_id: int) -> bool:
    """The longer log wins if the other is its prefix. Otherwise both stay, the newcomer under a new id."""
    shared = 0
    while rival := models.Run.objects.filter(player_id=target_id, uuid=incoming.uuid).first():
        common = _common_length(incoming, rival)
        # A run of a kind is ranked by its log, so no copy may take its place.
        if common == incoming.seq and (rival.kind or not incoming.kind):
            _note_replaced(incoming, rival)
            rival.ms, rival.touched = max(rival.ms, incoming.ms), max(rival.touched, incoming.touched)
            rival.save(update_fields=["ms", "touched"])
            return False
        if common == rival.seq and not rival.kind:
            incoming.ms, incoming.touched = max(rival.ms, incoming.ms), max(rival.touched, incoming.touched)
            _note_replaced(rival, incoming)
            rival.delete()
            break
        shared = max(shared, common)
        parting = log.read_commands((incoming if common < incoming.seq else rival).pk, common, common + 1)[0]
        incoming.uuid = derived_run_id(f"{incoming.uuid} {parting.seq} {parting.command_id}")
    incoming.player_id = target_id
    incoming.save()
    if shared > incoming.forked_at:
        _count_as_copied(incoming, shared)
    return True


def _note_replaced(dropped: models.Run, kept: models.Run) -> None:
    for feature in kinds.features:
        feature.note_run_replaced(dropped, kept)


def _common_length(one: models.Run, other: models.Run) -> int:
    # The same moves earn another record in a practice run, so neither log could stand for the other.
    if any(
        getattr(one, name) != getattr(other, name) for name in ("edition_id", "mode", "seed", "born_practice")
    ):
        return 0
    parting = log.first_difference(one.pk, other.pk)
    return min(one.seq, other.seq) if parting is None else parting - 1


def _count_as_copied(run: models.Run, shared: int) -> None:
    """Statistics count the commands that two histories share once."""
    run.forked_at, run.forked_ms = shared, log.read_commands(run.pk, shared - 1, shared)[0].ms
    run.save(update_fields=["forked_at", "forked_ms"])
    replay = Replay(Summary.of(run))
    for command in log.stream_commands(run.pk, run.seq):
        replay.take(command)
    replay.summary.ms = run.ms
    write_summaries([replay.summary])


def derived_run_id(text: str) -> str:
    """As in sync/ids.js, so that a browser rescuing the same moves makes no second copy."""
    words = [1, 2, 3, 4]
    for mark in text:
        words = [roll(word, ord(mark)) for word in words]
    digits = "".join(f"{word:08x}" for word in words)
    return str(uuid.UUID(f"{digits[:12]}4{digits[13:16]}8{digits[17:]}"))
