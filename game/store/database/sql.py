"""Plain SQL for both databases, for each move or page, where the ORM would cost far more than the query."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection, connections

if TYPE_CHECKING:
    import psycopg

Call = tuple[str, list[Any]]

# Keeps a statement under SQLite's limit on parameters.
_ROWS_PER_STATEMENT = 500
_POSTGRES_TYPES = {int: "bigint", bool: "boolean", str: "text"}


def fetch(statement: str, params: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, params)
        return list(cursor.fetchall())


def value(statement: str, params: Sequence[Any] = ()) -> Any:
    """The first that it selects, or None."""
    rows = fetch(statement, params)
    return rows[0][0] if rows else None


def execute(statement: str, params: Sequence[Any] = ()) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, params)


def with_rows(
    statement: str, rows: Sequence[Sequence[Any]], types: Sequence[str] = ()
) -> list[tuple[Any, ...]]:
    """Runs a statement whose `VALUES {rows}` stands for these rows, and returns what it selects.

    It goes straight to the driver: Django's cursor would rewrite the statement for every call, and on
    PostgreSQL paste in each value, so that nothing could be prepared. Name the columns' `types` unless
    all are whole numbers, booleans or text.
    """
    if not rows:
        return []
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    if database.vendor == "sqlite":
        cursor, calls = database.connection.cursor(), _sqlite_calls(statement, rows)
    else:
        cursor, calls = _postgres_cursor(database.connection), _postgres_calls(statement, rows, types)
    selected: list[tuple[Any, ...]] = []
    with database.wrap_database_errors:
        for text, params in calls:
            cursor.execute(text, params)
            if statement.startswith("SELECT"):
                selected += cursor.fetchall()
    return selected


def _sqlite_calls(statement: str, rows: Sequence[Sequence[Any]]) -> Iterator[Call]:
    for start in range(0, len(rows), _ROWS_PER_STATEMENT):
        some = rows[start : start + _ROWS_PER_STATEMENT]
        yield _with_marks(statement, len(some), len(some[0])), list(chain(*some))


@lru_cache(maxsize=512)
def _with_marks(statement: str, rows: int, width: int) -> str:
    return statement.replace("{rows}", ",".join([f"({','.join('?' * width)})"] * rows))


def _postgres_calls(statement: str, rows: Sequence[Sequence[Any]], types: Sequence[str]) -> Iterator[Call]:
    """The rows travel as one JSON value, so one prepared statement serves any number of them."""
    types = tuple(types or map(_type_of, zip(*rows, strict=True)))
    yield _reading_json(statement, types), [msgspec.json.encode(rows).decode()]


def _type_of(column: Sequence[Any]) -> str:
    for cell in column:
        if cell is not None:
            return _POSTGRES_TYPES[type(cell)]
    return ""


@lru_cache(maxsize=128)
def _reading_json(statement: str, types: tuple[str, ...]) -> str:
    values = (f"(value->>{index})::{name}" if name else "NULL" for index, name in enumerate(types))
    columns = ",".join(f"{value} AS column{number}" for number, value in enumerate(values, start=1))
    return statement.replace("VALUES {rows}", f"SELECT {columns} FROM jsonb_array_elements($1::jsonb)")


@lru_cache(maxsize=16)
def _postgres_cursor(driver: "psycopg.Connection[Any]") -> "psycopg.RawCursor[Any]":
    import psycopg  # It needs libpq, which a site on SQLite may lack.

    return psycopg.RawCursor(driver)


def column_list(names: Sequence[str], table: str = "") -> str:
    return ",".join(f'{table}."{name}"' if table else f'"{name}"' for name in names)
