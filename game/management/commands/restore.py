import shutil
import sqlite3
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from game import models
from game.backup.file import BadBackup, migration_of, read_backup
from game.backup.progress import with_progress
from game.backup.scheduled.restoring import keeping_backups
from game.backup.schema import all_or_nothing, emptied_at, tables_at
from game.backup.tables import check_rows, load_rows
from game.groups.roster.revoking import keeping_names
from game.players.revoking_again import revoke_again
from game.players.transfer.finishing import finish
from game.store.database import sql
from game.store.database.disk import NO_ROOM, is_disk_full
from game.store.editions import edition_at, seed_editions, slug_at
from game.store.refiling import refile_editions
from game.store.site import revocations
from game.store.site.deal_secret import keep_deal_secret
from game.store.site.owner_record import keeping_record
from game.store.site.preparing import prepared_with_no_server
from game.together.daily.restoring import keeping_deals


class Command(BaseCommand):
    help = (
        "Checks a backup file, then replaces this site's data with it. What was revoked since stays revoked."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the backup; - for standard input")
        parser.add_argument("--force", action="store_true", help="replace a database that has been played in")

    def handle(self, *args: Any, file: str, force: bool, **options: Any) -> None:
        try:
            with _opened(file) as source:
                _restore(source, force=force)
        except (BadBackup, DatabaseError, OSError) as error:
            if not isinstance(error, BadBackup) and is_disk_full(error):
                raise CommandError(f"{NO_ROOM} to restore {file}. Nothing was changed.") from None
            if isinstance(error, OSError):
                raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
            cause = " ".join(str(error).split()).rstrip(".")
            raise CommandError(f"{file} cannot be restored: {cause}. Nothing was changed.") from None
        self.stdout.write("Restored. `blockfit verify` replays every log, if you want to be sure.")


def _opened(file: str) -> IO[bytes]:
    if file != "-":
        return Path(file).open("rb")
    # It is read twice, which a pipe does not allow.
    copy = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
    shutil.copyfileobj(sys.stdin.buffer, copy)
    return copy


def _restore(source: IO[bytes], *, force: bool) -> None:
    migration = migration_of(source)
    tables, total = tables_at(migration), 0
    for part in with_progress("Checked", read_backup(source)):
        check_rows(tables, part)
        total += len(part.rows)
    with prepared_with_no_server():
        if not force and models.Command.objects.exists():
            raise CommandError(
                "This database has been played in. Add --force to replace all of it with the backup."
            )
        revoked = _known_revocations()
        with all_or_nothing(), keeping_names(), keeping_record():
            with keeping_backups(), keeping_deals(), emptied_at(migration):
                load_rows(tables, with_progress("Restored", read_backup(source), total))
            edition_at.cache_clear()  # The backup may file a revision under another id.
            slug_at.cache_clear()
            seed_editions(settings.EDITION_FOLDERS)
            refile_editions()
            deletions = revoke_again(revoked)
        # The restore is whole by now, and a server would finish the rest.
        with suppress(DatabaseError, OSError, sqlite3.Error):
            keep_deal_secret()
            for task in deletions:
                finish(task)
            if connection.vendor == "sqlite":
                sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            revocations.copy_to_folder(revocations.all_known())


def _known_revocations() -> list[models.Revocation]:
    try:
        return revocations.all_known()
    except sqlite3.Error as error:
        raise CommandError(
            f"{revocations.folder_copy()} cannot be read: {error}. It lists what must stay revoked. "
            "To restore with only the database's own list, move it away. Nothing was changed."
        ) from None
