"""The one row that all workers share, and the claim in it that lets one of them make a backup."""

from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now

from game.models.backups import BackupPlan, new_mark

KEPT = 7
RENEW_SECONDS = 2
_LAPSE = timedelta(seconds=15)


def read_plan() -> BackupPlan:
    """It writes nothing."""
    return BackupPlan.objects.filter(pk=1).first() or BackupPlan(pk=1)


def stored_plan() -> BackupPlan:
    return BackupPlan.objects.get_or_create(pk=1)[0]


def change_plan(**values: object) -> None:
    stored_plan()
    BackupPlan.objects.update(**values)


def live_holder() -> str:
    return _held().values_list("holder", flat=True).first() or ""


def claim() -> str | None:
    """Returns the holder's name. A claim that is not renewed lapses."""
    if live_holder():
        return None
    holder = new_mark()
    free = BackupPlan.objects.exclude(held_at__range=(Now() - _LAPSE, Now() + _LAPSE))
    return holder if free.update(holder=holder, held_at=Now()) else None


def renew(holder: str) -> bool:
    return bool(BackupPlan.objects.filter(holder=holder).update(held_at=Now()))


def release(holder: str) -> None:
    BackupPlan.objects.filter(holder=holder).update(holder="", held_at=None)


def _held() -> QuerySet[BackupPlan]:
    # A time far ahead is from before the clock was set back.
    return BackupPlan.objects.filter(held_at__range=(Now() - _LAPSE, Now() + _LAPSE))
