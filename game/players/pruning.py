"""Removes what nobody played: the traces of visits without a move, spent links and abandoned imports."""

import logging
import threading
import time
from collections import Counter
from typing import Any

from django.db import Error, connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from game import clock, models
from game.players.devices import delete_player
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
    is_linking = Exists(models.DeviceLink.objects.filter(player=OuterRef("pk"), expires__gt=now))
    is_racing = Exists(models.Racer.objects.filter(player=OuterRef("pk"), race__created__gte=old))
    gone["players who never moved"] = _in_turns(
        players.filter((is_idle & ~is_linking & ~is_racing) | ~Exists(devices)), "pk", dry_run=dry_run
    )
    if inactive_days is not None:
        since = now - inactive_days * clock.DAY
        is_inactive = Exists(runs.filter(seq__gt=0)) & ~Exists(
            runs.filter(Q(touched__gte=since) | Q(created__gte=since))
        )
        gone["inactive players"] = _in_turns(players.filter(is_inactive), "pk", dry_run=dry_run, revoke=True)
    links = models.DeviceLink.objects.filter(expires__lte=now)
    editions = models.Edition.objects.filter(
        imported__gt=0, imported__lt=old, run=None, race=None, daily=None
    )
    strangers = models.Device.objects.filter(player=None, created__gt=0, created__lt=old)
    gone["devices that never played"] = strangers.count() if dry_run else strangers.delete()[0]
    racers = models.Racer.objects.filter(race=OuterRef("pk"))
    leftovers: dict[str, QuerySet[Any]] = {
        "races that never started": models.Race.objects.filter(
            Q(starts=0) | ~Exists(racers), created__lt=old
        ),
        "watchers who have left": models.Watcher.objects.filter(expires__lte=now),
    }
    for kind, rows in leftovers.items():
        gone[kind] = rows.count()
        if not dry_run:
            rows.delete()
    gone["expired links"] = links.count() if dry_run else links.delete()[0]
    gone["unused imported editions"] = editions.count() if dry_run else editions.delete()[0]
    return gone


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
