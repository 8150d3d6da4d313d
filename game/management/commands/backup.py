import os
import stat
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from game import models
from game.backup.file import BadBackup, is_backup, read_backup
from game.backup.schema import applied_migration
from game.backup.whole_site import write_site
from game.store.database.disk import NO_ROOM, is_disk_full
from game.store.site.preparing import check_database, refuse_newer_database

_CHECK_SETTINGS = "Check BLOCKFIT_DATA_DIR and DATABASE_URL"


class Command(BaseCommand):
    help = "Writes the whole site to a file that restores into either database. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="where to write it; - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        check_database()
        refuse_newer_database()
        if (migration := applied_migration()) is None:
            raise CommandError(f"This database is empty. {_CHECK_SETTINGS}.")
        try:
            if file == "-":
                _write_to_pipe(migration)
            else:
                size = _write_to_file(Path(file).resolve(), migration)
                self.stdout.write(f"Wrote {file} ({size:,} bytes).")
        except (OSError, DatabaseError) as error:
            if is_disk_full(error):
                raise CommandError(
                    f"{NO_ROOM} to write {file}. Free some, or choose another place."
                ) from None
            if isinstance(error, OSError):
                raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
            raise CommandError(f"The database cannot be read: {' '.join(str(error).split())}") from None


def _write_to_pipe(migration: str) -> None:
    # A terminal would rewrite its line ends, and mix the progress into it.
    if sys.stdout.isatty():
        raise CommandError("Standard output is a terminal. Redirect it, and give `docker compose exec` -T.")
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        if hasattr(os, "fchmod") and stat.S_ISREG(os.fstat(output.fileno()).st_mode):
            with suppress(OSError):  # The shell made it, perhaps as another user.
                os.fchmod(output.fileno(), 0o600)
        write_site(output, migration)


def _write_to_file(target: Path, migration: str) -> int:
    _refuse_to_replace(target)
    # An earlier backup of that name is replaced only by a whole one.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".blockfit-") as scratch:
        draft = Path(scratch, "backup")
        with draft.open("wb") as output:
            write_site(output, migration)
            output.flush()
            os.fsync(output.fileno())
        draft.chmod(0o600)
        _refuse_to_replace(target)  # A large site takes minutes.
        draft.replace(target)
    return target.stat().st_size


def _refuse_to_replace(target: Path) -> None:
    """Raises CommandError unless nothing would be lost but an earlier backup."""
    if not target.exists():
        return
    not_a_backup = CommandError(f"{target} exists and is not a backup. Choose another name, or - for a pipe.")
    if not target.is_file():
        raise not_a_backup
    # An empty file, as mktemp makes, holds nothing. In the data folder it is a lock or a journal.
    if target.stat().st_size == 0 and target.parent != settings.DATA_DIR:
        return
    with target.open("rb") as existing:
        if not is_backup(existing):
            raise not_a_backup
        # A server that has lost its database starts an empty one, which the next nightly backup would save.
        if not models.Command.objects.exists() and _holds_moves(existing):
            raise CommandError(
                f"Nobody has played in this database, but {target} holds games. "
                f"{_CHECK_SETTINGS}, or choose another name."
            )


def _holds_moves(backup: IO[bytes]) -> bool:
    try:
        return any(part.table == models.Command._meta.db_table for part in read_backup(backup))
    except BadBackup:
        return False
