import shutil
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from game import models
from game.backup.file import BadBackup, migration_of, read_backup
from game.backup.progress import with_progress
from game.backup.schema import all_or_nothing, emptied_at, tables_at
from game.backup.tables import check_rows, load_rows
from game.store.editions import seed_editions
from game.store.preparing import prepare_database


class Command(BaseCommand):
    help = "Checks a backup file, then makes this site's database the same as it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the backup; - for standard input")
        parser.add_argument("--force", action="store_true", help="replace a database that has been played in")

    def handle(self, *args: Any, file: str, force: bool, **options: Any) -> None:
        try:
            with _opened(file) as source:
                _restore(source, force=force)
        except (BadBackup, DatabaseError) as error:
            raise CommandError(f"{file} cannot be restored: {error}. Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        seed_editions(settings.EDITION_FOLDERS)
        self.stdout.write("Restored. `blockfit verify` replays every log, if you want to be sure.")


def _opened(file: str) -> IO[bytes]:
    if file != "-":
        return Path(file).open("rb")
    # It is read twice, which a pipe does not allow.
    copy = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
    shutil.copyfileobj(sys.stdin.buffer, copy)
    copy.seek(0)
    return copy


def _restore(source: IO[bytes], *, force: bool) -> None:
    migration = migration_of(source)
    tables, total = tables_at(migration), 0
    for part in with_progress("Checked", read_backup(source)):
        check_rows(tables, part)
        total += len(part.rows)
    prepare_database()
    if not force and models.Command.objects.exists():
        raise CommandError(
            "This database has been played in. Add --force to replace all of it with the backup."
        )
    with all_or_nothing(), emptied_at(migration):
        load_rows(tables, with_progress("Restored", read_backup(source), total))
