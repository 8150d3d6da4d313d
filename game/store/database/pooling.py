"""Connections are used again.

A pooler such as PgBouncer gives each transaction any session, so nothing may be left in a session.
"""

from typing import Any

from django.db import connection as own_connection


def release_connection() -> None:
    """Ends a thread's use of it. A sound one to SQLite stays open, as each new one reads the whole schema."""
    is_open = own_connection.vendor == "sqlite" and own_connection.connection is not None
    if not is_open or own_connection.errors_occurred or own_connection.connection.in_transaction:
        own_connection.close()


def notice_pooler(connection: Any, **signal: object) -> None:
    """Receives `connection_created`, which Django also sends each time that a pooled connection is reused."""
    driver = connection.connection
    if connection.vendor != "postgresql" or hasattr(driver, "is_behind_pooler"):
        return
    with connection.wrap_database_errors:
        (own,) = driver.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
    # A pooler greets its client with a process id of its own making.
    driver.is_behind_pooler = own != driver.info.backend_pid
    if driver.is_behind_pooler:
        driver.prepare_threshold = None
