"""Keeps a restore and a running server apart.

A server holds a lock in its data folder, which ends with its process. Other hosts cannot see that, and a
pooler would lose a lock in the database, so on PostgreSQL it also renews a heartbeat.
"""

import hashlib
import logging
import sqlite3
import threading
import time
from contextlib import AbstractContextManager, closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import Error, connection
from django.db.models import Count, Sum
from django.db.models.functions import Now

from game.models import Heartbeat, Revocation
from game.store.database.disk import NO_ROOM, folder_has_room
from game.store.database.waiting import leave_pool, statement_deadline
from game.store.site import revocations

logger = logging.getLogger(__name__)

_BEAT_SECONDS = 1.5
_SILENCE_SECONDS = 5
# A server whose database has been away for a while beats again as soon as it is back.
_WORTH_WAITING_FOR = timedelta(hours=1)
_BEATS_PER_COPY = 4
_STILL_RUNNING = (
    "Block Fit is running on this database. Stop it, on every host, and then restore. Nothing was changed."
)

_held_locks: list[sqlite3.Connection] = []


def hold_folder() -> None:
    """For as long as this process lives. Several servers can hold it at once."""
    _held_locks.append(_lock("BEGIN", "A restore is under way. Start again when it has ended."))


def begin_beating() -> None:
    _beat()
    _copy_revocations(None)
    threading.Thread(target=_beat_forever, name="heartbeat", daemon=True).start()


def without_local_server() -> AbstractContextManager[object]:
    """Raises CommandError if one uses this data folder, and lets none start."""
    return closing(_lock("BEGIN EXCLUSIVE", _STILL_RUNNING))


def refuse_distant_server() -> None:
    """It listens for a few seconds if one has run lately, as a crash leaves its last beat behind."""
    if (
        connection.vendor != "postgresql"
        or Heartbeat._meta.db_table not in connection.introspection.table_names()
    ):
        return
    first, deadline = _recent_beat(), time.monotonic() + _SILENCE_SECONDS
    while first and time.monotonic() < deadline:
        time.sleep(0.1)
        if _recent_beat() not in (first, None):
            raise CommandError(_STILL_RUNNING)


def _recent_beat() -> datetime | None:
    return Heartbeat.objects.filter(at__gt=Now() - _WORTH_WAITING_FOR).values_list("at", flat=True).first()


def _lock(begin: str, refusal: str) -> sqlite3.Connection:
    """An empty SQLite file gives shared and exclusive locks on every system."""
    path = _lock_file()
    try:
        lock = sqlite3.connect(path, timeout=1, isolation_level=None)
        lock.executescript(f"PRAGMA journal_mode=OFF; {begin}; SELECT count(*) FROM sqlite_master")
    except sqlite3.Error as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise CommandError(refusal) from None
        if not folder_has_room():
            raise CommandError(
                f"{NO_ROOM} of the data folder {path.parent}. Free some, and try again."
            ) from None
        raise CommandError(
            f"The file {path} cannot be locked: {error}. Give this user the data folder and all in it."
        ) from None
    return lock


def _lock_file() -> Path:
    """One for each database, since a site may be moving to another while it still runs."""
    if connection.vendor == "sqlite":
        return Path(settings.DATA_DIR, "serving.lock")
    address = " ".join(str(connection.settings_dict[part]) for part in ("HOST", "PORT", "NAME"))
    return Path(settings.DATA_DIR, f"serving-{hashlib.sha256(address.encode()).hexdigest()[:8]}.lock")


def _beat_forever() -> None:
    leave_pool()  # A crowd of pages must not make the server seem gone.
    copied, beats = None, 0
    while True:
        time.sleep(_BEAT_SECONDS)
        beats += 1
        try:
            with statement_deadline(_SILENCE_SECONDS):
                _beat()
                if beats % _BEATS_PER_COPY == 0:
                    copied = _copy_revocations(copied)
        except Error as error:  # The writer reports an outage.
            logger.debug("A heartbeat was missed: %s", error)
            with suppress(Error):
                connection.close()


def _beat() -> None:
    if connection.vendor == "postgresql" and not Heartbeat.objects.update(at=Now()):
        Heartbeat.objects.bulk_create([Heartbeat(pk=1, at=Now())], ignore_conflicts=True)


def _copy_revocations(copied: object) -> object:
    """Those made on other hosts, or while the folder was full. Returns what to pass next time."""
    totals = Revocation.objects.aggregate(count=Count("pk"), times=Sum("at"))
    if not totals["count"] or (totals == copied and revocations.folder_copy().exists()):
        return copied
    return totals if revocations.copy_to_folder(list(Revocation.objects.all())) else None
