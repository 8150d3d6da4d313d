"""What becomes of two runs with one id when players merge. It only reads."""

import uuid
from collections.abc import Callable
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from game import models
from game.rules.deal import roll
from game.store import log
from game.store.database.steps import COMMANDS_PER_STEP
from game.store.matches import MATCH_KIND

# A file can fill any number of derived ids in a row, and each of its runs would then try them all.
_MOST_IDS_TRIED = 10
_DEAL = ("edition_id", "mode", "seed", "setup_id", "level", "match", "born_practice", "rewound")
_UNRANKED = ("", MATCH_KIND)


class Verdict(NamedTuple):
    uuid: str
    """The id that the incoming run ends up at."""
    rival: models.Run | None = None
    """The target's copy of the same history, if it has one. Only one of the two is kept."""
    is_kept: bool = True
    shared: int = 0
    """How many of its first commands a run that it parted from has too."""


def plain_copies(run_ids: list[int], target_id: int) -> dict[int, int]:
    """Those that add nothing to the target's run of the same id, each with that run.

    Most clashes are such, and this finds many at once.
    """
    rivals = models.Run.objects.filter(
        player_id=target_id,
        **{name: OuterRef(name) for name in ("uuid", *_DEAL)},
        **{f"{name}__gte": OuterRef(name) for name in ("seq", "ms", "touched")},
    )
    short = models.Run.objects.filter(pk__in=run_ids, kind__in=_UNRANKED, seq__lte=COMMANDS_PER_STEP)
    pairs = short.values_list("pk", Subquery(rivals.values("pk")))
    return dict(log.without_differences([pair for pair in pairs if pair[1]]))


def judge(incoming: models.Run, target_id: int, on_progress: Callable[[], None]) -> Verdict:
    """The longer log wins if the other is its prefix. Otherwise both stay, the newcomer under a new id."""
    run_id, shared = incoming.uuid, 0
    for _ in range(_MOST_IDS_TRIED):
        on_progress()
        rival = models.Run.objects.filter(player_id=target_id, uuid=run_id).first()
        if rival is None:
            return Verdict(run_id, shared=shared)
        common = _common_length(incoming, rival)
        # A run that the server made is ranked by its log, so no copy may take its place.
        is_ranked = rival.kind not in _UNRANKED
        if common == incoming.seq and (is_ranked or incoming.kind in _UNRANKED):
            return Verdict(run_id, rival, is_kept=False)
        if common == rival.seq and not is_ranked:
            return Verdict(run_id, rival, shared=shared)
        shared = max(shared, common)
        parting = log.read_commands((incoming if common < incoming.seq else rival).pk, common, common + 1)[0]
        run_id = derived_run_id(f"{run_id} {parting.seq} {parting.command_id}")
    return Verdict(str(uuid.uuid4()), shared=shared)


def _common_length(one: models.Run, other: models.Run) -> int:
    # The same moves earn another record in a practice run, so neither log could stand for the other.
    if any(getattr(one, name) != getattr(other, name) for name in _DEAL):
        return 0
    parting = log.first_difference(one.pk, other.pk)
    return min(one.seq, other.seq) if parting is None else parting - 1


def derived_run_id(text: str) -> str:
    """As in sync/ids.js, so that a browser rescuing the same moves makes no second copy."""
    words = [1, 2, 3, 4]
    for mark in text:
        words = [roll(word, ord(mark)) for word in words]
    digits = "".join(f"{word:08x}" for word in words)
    return str(uuid.UUID(f"{digits[:12]}4{digits[13:16]}8{digits[17:]}"))
