"""Django's PostgreSQL backend, with a pool that gets over a restart of the database at once."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def chunked_cursor(self) -> Any:
        """Outside a transaction, a pooler would give each fetch to a session that lacks the cursor."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()

    def get_new_connection(self, conn_params: Any) -> Any:
        """The pool's own check sleeps longer after each dead connection, so a few would time a page out."""
        connection = super().get_new_connection(conn_params)
        if not (pool := self.pool):
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.Error:
            pool.drain()  # What ended this one has most likely ended the others.
            pool.putconn(connection)
            return super().get_new_connection(conn_params)
        return connection
