"""Writes one backup and reads it back, in a process of its own: a thread would hold moves up.

It takes the file's path. If it fails, its last line of output is the cause and a detail, with a tab between.
"""

import io
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import django
from django.db import DatabaseError

from game.backup.file import BadBackup, migration_of, read_backup
from game.backup.scheduled import folders
from game.backup.scheduled.folders import BackupFailed
from game.store.database.disk import is_disk_full

_PIECE_BYTES = 2**20
_NICENESS = 10


class Draft(io.FileIO):
    """A new, private file that stops short of filling its disk."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))
        self._folder = path.parent

    def write(self, data: Any) -> int:
        folders.require_room(self._folder, len(data))
        written = super().write(data)
        os.fsync(self.fileno())  # Saved up, the writes would come at once, and commits would wait for them.
        return written


def write_and_read_back(path: Path) -> None:
    """Raises BackupFailed."""
    from game.backup.schema import latest_migration, tables_at  # These need Django to be set up.
    from game.backup.tables import check_rows
    from game.backup.whole_site import write_site

    try:
        with io.BufferedWriter(Draft(path), _PIECE_BYTES) as output:
            written = write_site(output, latest_migration())
        with path.open("rb") as source:
            if hasattr(os, "posix_fadvise"):  # From the disk, and not from memory.
                os.posix_fadvise(source.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            tables, read = tables_at(migration_of(source)), 0
            for part in read_backup(source):
                check_rows(tables, part)
                read += len(part.rows)
        if read != written:
            raise BadBackup(f"it has {read} of {written} rows")
    except BadBackup as error:
        raise BackupFailed(folders.UNREADABLE, str(error)) from None
    except (OSError, DatabaseError) as error:
        if is_disk_full(error):
            raise BackupFailed(folders.NO_ROOM) from None
        if isinstance(error, OSError):
            raise BackupFailed(folders.UNWRITABLE, error.strerror or "") from None
        raise BackupFailed(folders.BROKEN, " ".join(str(error).split())) from None


def _end_with_server(path: Path) -> None:
    """The pipe closes even if the server is killed outright. A restore would otherwise wait for us."""
    os.read(sys.stdin.fileno(), 1)
    with suppress(OSError):
        path.unlink()
    os._exit(1)


def main(path: Path) -> None:
    threading.Thread(target=_end_with_server, args=[path], daemon=True).start()
    django.setup()
    from game.store.database.waiting import leave_pool

    leave_pool()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    try:
        write_and_read_back(path)
    except BackupFailed as failure:
        sys.exit(f"{failure.cause}\t{failure.detail}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
