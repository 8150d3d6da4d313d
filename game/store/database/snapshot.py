"""Reading the database as of one moment, while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from game.store.database import sql


@contextmanager
def snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic():
            sql.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # On SQLite, `atomic` would take the write lock.
    sql.execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        sql.execute("ROLLBACK")
