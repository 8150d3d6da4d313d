"""Removes what nobody played: the traces of visits without a move, spent links and abandoned imports."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from game import clock, models
from game.players.deletion import begin_deletion
from game.players.transfer.finishing import finish
from game.store import kinds
from game.store.database.steps import in_groups, step
from game.store.players import PlayerBusy, lock_players


def prune(*, inactive_days: int | None = None, dry_run: bool = False) -> Counter[str]:
    """Returns how many of each kind went, or would. Only `inactive_days` removes anything that was played."""
    now = clock.now()
    old = now - clock.DAY
    runs = models.Run.objects.filter(player=OuterRef("pk"))
    devices = models.Device.objects.filter(player=OuterRef("pk"))
    players = models.Player.objects.filter(created__lt=old, task=None)
    unplayed = models.Run.objects.filter(seq=0, created__lt=old, touched__lt=old, player__task=None)
    # Two linked devices with a game open stay linked, as either may be playing it offline.
    is_linked = Exists(devices.values("player").annotate(count=Count("pk")).filter(count__gt=1))
    is_linked_to_play = Exists(runs.filter(player__in=players.filter(is_linked)))
    unplayed = unplayed.exclude(player__in=players.filter(is_linked, ~Exists(runs.filter(seq__gt=0))))
    gone: Counter[str] = Counter()

    def remove(name: str, rows: QuerySet[Any], removal: Callable[[QuerySet[Any]], int]) -> None:
        gone[name] = rows.count() if dry_run else removal(rows)

    remove("unplayed runs", unplayed, _remove_runs)
    idle = players.exclude(Exists(runs.filter(Q(seq__gt=0) | Q(touched__gte=old))))
    has_results = [condition for feature in kinds.features for condition in feature.players_with_results()]
    has_results.append(is_linked_to_play)
    signs_of_life = [
        Exists(devices.filter(created__gte=old)),
        Exists(models.DeviceLink.objects.filter(player=OuterRef("pk"), expires__gt=now)),
        *_otherwise_active(old),
        *has_results,
    ]
    for is_active in signs_of_life:
        idle = idle.exclude(is_active)
    # A player with neither a device nor a task is an import that format 1 left unfinished.
    unowned = players.exclude(Exists(devices))
    remove("players who never moved", idle | unowned, partial(_remove_players, has_played=False))
    if inactive_days is not None:
        since = now - inactive_days * clock.DAY
        recent = runs.filter(Q(touched__gte=since) | Q(created__gte=since))
        inactive = players.filter(Q(Exists(runs.filter(seq__gt=0)), *has_results, _connector=Q.OR))
        for is_active in (Exists(recent), *_otherwise_active(since)):
            inactive = inactive.exclude(is_active)
        remove("inactive players", inactive, partial(_remove_players, has_played=True))
    for name, rows in _leftovers(now, old).items():
        remove(name, rows, _remove_rows)
    if not dry_run:
        for feature in kinds.features:
            feature.expire()
    return gone


def _otherwise_active(since: int) -> list[Exists]:
    return [condition for feature in kinds.features for condition in feature.active_players(since)]


def _leftovers(now: int, old: int) -> dict[str, QuerySet[Any]]:
    leftovers: dict[str, QuerySet[Any]] = {}
    for feature in kinds.features:
        leftovers |= feature.leftovers(now, old)
    unused = {relation.name: None for relation in models.Edition._meta.related_objects}
    return leftovers | {
        "expired links": models.DeviceLink.objects.filter(expires__lte=now),
        "unused imported editions": models.Edition.objects.filter(imported__gt=0, imported__lt=old, **unused),
    }


def _remove_runs(doomed: QuerySet[models.Run]) -> int:
    """It looks again under each owner's lock, in case they have come back."""
    count = 0
    for player_id, runs in groupby(sorted(doomed.values_list("player_id", "pk")), key=itemgetter(0)):
        for some in in_groups(run_id for _, run_id in runs):
            with suppress(PlayerBusy), step():
                lock_players([player_id])
                count += doomed.filter(pk__in=some).delete()[1].get("game.Run", 0)
    return count


def _remove_players(doomed: QuerySet[models.Player], *, has_played: bool) -> int:
    count = 0
    for player_id in list(doomed.values_list("pk", flat=True)):
        tasks = []
        with suppress(PlayerBusy), step():
            lock_players([player_id])
            if doomed.filter(pk=player_id).exists():
                count += 1
                if not has_played:  # Their browser may hold moves, so it is forgotten instead of revoked.
                    models.Device.objects.filter(player_id=player_id).delete()
                tasks = begin_deletion(player_id)
        for task in tasks:
            finish(task)
    return count


def _remove_rows(doomed: QuerySet[Any]) -> int:
    keys = list(doomed.values_list("pk", flat=True))
    for some in in_groups(keys):
        with step():
            doomed.filter(pk__in=some).delete()
    return len(keys)
