from typing import IO

from game import models
from game.backup.file import write_backup
from game.backup.progress import with_progress
from game.backup.schema import tables_at
from game.backup.tables import count_rows, dump_rows
from game.store.database.snapshot import snapshot

# They describe the running site. An owner's access must not come back with a restore.
_LEFT_OUT = (models.Heartbeat, models.OwnerPass, models.SetupProblem)


def write_site(output: IO[bytes], migration: str) -> int:
    """As of that migration, so a database that is not yet upgraded can be saved too. Returns its rows."""
    left_out = {model._meta.db_table for model in _LEFT_OUT}
    tables = {table: model for table, model in tables_at(migration).items() if table not in left_out}
    with snapshot():
        total = count_rows(tables)
        write_backup(output, with_progress("Saved", dump_rows(tables), total), migration)
    return total
