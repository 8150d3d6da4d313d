import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError

from game.backup.file import write_backup
from game.backup.progress import with_progress
from game.backup.schema import latest_migration, tables_at
from game.backup.tables import count_rows, dump_rows
from game.store.preparing import require_tables
from game.store.snapshot import snapshot


class Command(BaseCommand):
    help = "Writes the whole site to a file that restores into either database. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="where to write it; - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        require_tables()
        try:
            if file == "-":
                _write_to_pipe()
            else:
                size = _write_to_file(Path(file).resolve())
                self.stdout.write(f"Wrote {file} ({size:,} bytes).")
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None


def _write_to_pipe() -> None:
    # A terminal would rewrite its line ends, and mix the progress into it.
    if sys.stdout.isatty():
        raise CommandError("Standard output is a terminal. Redirect it, and give `docker compose exec` -T.")
    _write(sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _write_to_file(target: Path) -> int:
    if target.exists() and not (target.is_file() and _is_replaceable(target)):
        raise CommandError(f"{target} exists and is not a backup. Choose another name, or - for a pipe.")
    # An earlier backup of that name is replaced only by a whole one.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".blockfit-") as scratch:
        draft = Path(scratch, "backup")
        with draft.open("wb") as output:
            _write(output)
            output.flush()
            os.fsync(output.fileno())
        draft.chmod(0o600)
        draft.replace(target)
    return target.stat().st_size


def _is_replaceable(target: Path) -> bool:
    """Empty or gzipped, so that a slip cannot replace the database itself."""
    with target.open("rb") as existing:
        return existing.read(2) in (b"", b"\x1f\x8b")


def _write(output: IO[bytes]) -> None:
    migration = latest_migration()
    tables = tables_at(migration)
    with snapshot():
        write_backup(output, with_progress("Saved", dump_rows(tables), count_rows(tables)), migration)
