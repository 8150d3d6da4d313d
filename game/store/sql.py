"""Plain SQL for the path of a move, where the ORM would cost more than the move. It suits both databases."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections

# Keeps a statement under both databases' limits on parameters.
_ROWS_PER_STATEMENT = 500
_BIGINT = psycopg.postgres.types["int8"].oid


def fetch(statement: str, params: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, params)
        return list(cursor.fetchall())


def execute(statement: str, params: Sequence[Any] = ()) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, params)


def with_rows(statement: str, rows: Sequence[Sequence[Any]]) -> list[tuple[Any, ...]]:
    """Runs a statement whose `{rows}` stands for a VALUES list, and returns what it selects.

    It goes straight to the driver: Django's cursor would rewrite the statement for every call, and on
    PostgreSQL paste in each value, so that nothing could be prepared.
    """
    if not rows:
        return []
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    is_sqlite = database.vendor == "sqlite"
    cursor = database.connection.cursor() if is_sqlite else _postgres_cursor(database.connection)
    selected: list[tuple[Any, ...]] = []
    with database.wrap_database_errors:
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            some = rows[start : start + _ROWS_PER_STATEMENT]
            cursor.execute(_with_marks(statement, len(some), len(some[0]), is_sqlite), list(chain(*some)))
            if statement.startswith("SELECT"):
                selected += cursor.fetchall()
    return selected


@lru_cache(maxsize=16)
def _postgres_cursor(driver: "psycopg.Connection[Any]") -> "psycopg.RawCursor[Any]":
    cursor = psycopg.RawCursor(driver)
    # One type for all whole numbers, or each mix of sizes would be prepared as another statement.
    cursor.adapters.register_dumper(int, driver.adapters.get_dumper_by_oid(_BIGINT, psycopg.pq.Format.BINARY))
    return cursor


@lru_cache(maxsize=512)
def _with_marks(statement: str, rows: int, width: int, is_sqlite: bool) -> str:
    marks = ["?" if is_sqlite else f"${number + 1}" for number in range(rows * width)]
    listed = (f"({','.join(marks[start : start + width])})" for start in range(0, len(marks), width))
    return statement.replace("{rows}", ",".join(listed))


def column_list(names: Sequence[str], table: str = "") -> str:
    return ",".join(f'{table}."{name}"' if table else f'"{name}"' for name in names)
