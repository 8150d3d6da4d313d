"""The record of what the site's owner did."""

import heapq
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from operator import attrgetter

from django.db import DatabaseError, transaction

from game.limits import owner as limits
from game.models import Device, OwnerAction
from game.store.site.deal_secret import site_mark

_is_by_command = ContextVar("is_by_command", default=False)


def record(kind: str, detail: str = "", *, player_id: int | None = None) -> None:
    """`kind` is a key of some feature's `owner_actions`. `detail` holds no secret and no player's name."""
    OwnerAction.objects.create(
        kind=kind, detail=detail[:120], player_id=player_id, is_by_command=_is_by_command.get()
    )
    _drop_oldest()


@contextmanager
def keeping_record() -> Iterator[None]:
    """Around a restore: adds the lines that the backup lacks. Row ids do not outlast it, but devices do."""
    lines, devices, site = [], [], site_mark()
    with suppress(DatabaseError), transaction.atomic():  # Damage may be the reason for the restore.
        lines = list(OwnerAction.objects.order_by("pk"))
        named = Device.objects.filter(player_id__in={line.player_id for line in lines if line.player_id})
        devices = list(named.values_list("player_id", "pk"))
    yield
    if site_mark() != site:
        return
    restored = list(OwnerAction.objects.order_by("pk"))
    known = {(line.at, line.kind, line.detail) for line in restored}
    missing = [line for line in lines if (line.at, line.kind, line.detail) not in known]
    for line in missing:
        own = [device for player_id, device in devices if player_id == line.player_id]
        players = Device.objects.filter(pk__in=own, player__isnull=False).order_by("player_id")
        line.player_id = players.values_list("player_id", flat=True).first()
    # The ids give the order, and the database may be older than the backup.
    OwnerAction.objects.all().delete()
    for line in heapq.merge(restored, missing, key=attrgetter("at")):
        line.pk = None
        line.save()
    _drop_oldest()


def _drop_oldest() -> None:
    too_old = OwnerAction.objects.order_by("-pk").values_list("pk", flat=True)[limits.RECORDED_ACTIONS :]
    if (newest := too_old.first()) is not None:
        OwnerAction.objects.filter(pk__lte=newest).delete()


@contextmanager
def by_command() -> Iterator[None]:
    """What is recorded meanwhile is marked as done from the command line."""
    earlier = _is_by_command.set(True)
    try:
        yield
    finally:
        _is_by_command.reset(earlier)
