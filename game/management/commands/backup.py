import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError

from game.backup.file import write_backup
from game.backup.progress import with_progress
from game.backup.tables import count_rows, dump_rows
from game.store.preparing import require_tables
from game.store.snapshot import snapshot


class Command(BaseCommand):
    help = "Writes the whole site to a file that restores into either database. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="where to write it; - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        require_tables()
        if file == "-":
            _write(sys.stdout.buffer)
            return
        target = Path(file)
        try:
            # An earlier backup of that name is replaced only by a whole one.
            with tempfile.TemporaryDirectory(dir=target.parent, prefix=".blockfit-") as scratch:
                draft = Path(scratch, "backup")
                with draft.open("wb") as output:
                    _write(output)
                    output.flush()
                    os.fsync(output.fileno())
                draft.chmod(0o600)
                draft.replace(target)
        except OSError as error:
            raise CommandError(f"Cannot write {target}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {target} ({target.stat().st_size:,} bytes).")


def _write(output: IO[bytes]) -> None:
    with snapshot():
        write_backup(output, with_progress("Saved", dump_rows(), count_rows()))
