"""Tells a full disk from other failures, and finds out when it has room again."""

import errno
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator

from django.conf import settings
from django.db import InterfaceError, OperationalError

NO_ROOM = "No room on the disk"

_FULL_ERRNOS = {errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC)}
_POSTGRES_DISK_FULL = "53100"
# More than a commit of moves needs.
_TRIAL_BYTES = 256 * 1024
_LATELY_SECONDS = 2

_full_at: float | None = None
"""When a write of this process last found no room, until a trial finds some."""


def is_disk_full(error: BaseException) -> bool:
    """Whether that is why it was raised."""
    global _full_at
    causes = list(_causes(error))
    is_vague = any(isinstance(each, OperationalError | InterfaceError) for each in causes)
    # SQLite calls a quota an I/O error, and a PostgreSQL with no room for its log just stops.
    if is_full := any(map(_says_full, causes)) or (is_vague and not folder_has_room()):
        _full_at = time.monotonic()
    return is_full


def was_just_full() -> bool:
    return _full_at is not None and time.monotonic() - _full_at < _LATELY_SECONDS


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _says_full(error: BaseException) -> bool:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorname", "") == "SQLITE_FULL"
    if isinstance(error, OSError):
        return error.errno in _FULL_ERRNOS
    return getattr(error, "sqlstate", "") == _POSTGRES_DISK_FULL


def folder_has_room() -> bool:
    """It tries a write, as the free space says nothing of quotas."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as trial:
            trial.write(os.urandom(_TRIAL_BYTES))
    except OSError as error:
        return not _says_full(error)
    return True


def try_database_again() -> None:
    """If it had no room, raises its error unless it has some now. Its disk may not be the data folder's."""
    global _full_at
    if _full_at is None:
        return
    from game.models import Heartbeat  # The command line asks about errors from before Django is set up.

    Heartbeat.objects.update_or_create(pk=1, defaults={"ballast": os.urandom(_TRIAL_BYTES)})
    Heartbeat.objects.update(ballast=b"")
    _full_at = None
