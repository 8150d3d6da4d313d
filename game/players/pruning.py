"""Removes what nobody played: the traces of visits without a move, spent links and abandoned imports."""

import logging
import threading
import time
from collections import Counter
from typing import Any

from django.db import Error, connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from game import clock, models
from game.players.deletion import delete_player
from game.store import kinds
from game.store.players import lock_players

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 3600
_PLAYERS_PER_COMMIT = 100


def prune(*, inactive_days: int | None = None, dry_run: bool = False) -> Counter[str]:
    """Returns how many of each kind went, or would. Only `inactive_days` removes anything that was played."""
    now = clock.now()
    old = now - clock.DAY
    runs = models.Run.objects.filter(player=OuterRef("pk"))
    devices = models.Device.objects.filter(player=OuterRef("pk"))
    players = models.Player.objects.filter(created__lt=old)
    unplayed = models.Run.objects.filter(seq=0, created__lt=old, touched__lt=old)
    gone: Counter[str] = Counter()

    gone["unplayed runs"] = _in_turns(unplayed, "player_id", dry_run=dry_run)
    is_idle = ~Exists(runs.filter(Q(seq__gt=0) | Q(touched__gte=old))) & ~Exists(
        devices.filter(created__gte=old)
    )
    idle = players.filter(is_idle)
    is_linking = Exists(models.DeviceLink.objects.filter(player=OuterRef("pk"), expires__gt=now))
    for feature in kinds.features:
        for is_active in feature.active_players(old):
            idle = idle.exclude(is_active)
    gone["players who never moved"] = _in_turns(
        idle.exclude(is_linking) | players.exclude(Exists(devices)), "pk", dry_run=dry_run
    )
    if inactive_days is not None:
        since = now - inactive_days * clock.DAY
        is_inactive = Exists(runs.filter(seq__gt=0)) & ~Exists(
            runs.filter(Q(touched__gte=since) | Q(created__gte=since))
        )
        gone["inactive players"] = _in_turns(players.filter(is_inactive), "pk", dry_run=dry_run, revoke=True)
    for name, rows in _leftovers(now, old).items():
        gone[name] = rows.count()
        if not dry_run:
            rows.delete()
    return gone


def _leftovers(now: int, old: int) -> dict[str, QuerySet[Any]]:
    strangers = models.Device.objects.filter(player=None, created__gt=0, created__lt=old)
    leftovers: dict[str, QuerySet[Any]] = {"devices that never played": strangers}
    for feature in kinds.features:
        leftovers |= feature.leftovers(now, old)
    unused = {relation.name: None for relation in models.Edition._meta.related_objects}
    return leftovers | {
        "expired links": models.DeviceLink.objects.filter(expires__lte=now),
        "unused imported editions": models.Edition.objects.filter(imported__gt=0, imported__lt=old, **unused),
    }


def _in_turns(
    doomed: QuerySet[models.Run] | QuerySet[models.Player], owner: str, *, dry_run: bool, revoke: bool = False
) -> int:
    """Deletes a few players' rows at a time, looking again under their locks in case they have come back."""
    if dry_run:
        return doomed.count()
    owners, count = sorted(set(doomed.values_list(owner, flat=True))), 0
    for start in range(0, len(owners), _PLAYERS_PER_COMMIT):
        some = owners[start : start + _PLAYERS_PER_COMMIT]
        with transaction.atomic():
            lock_players(some)
            for row in doomed.filter(**{f"{owner}__in": some}):
                count += 1
                if isinstance(row, models.Player) and revoke:
                    delete_player(row)
                    continue
                if isinstance(row, models.Player):
                    row.devices.all().delete()
                row.delete()
    return count


def prune_regularly() -> None:
    threading.Thread(target=_sweep_forever, name="pruner", daemon=True).start()


def _sweep_forever() -> None:
    while True:
        try:
            prune()
        except Error as error:
            logger.warning("Pruning is put off for an hour: %s", error)
        connection.close()
        time.sleep(_SWEEP_SECONDS)
