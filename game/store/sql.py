"""Plain SQL for the path of a move, where the ORM would cost more than the move. It suits both databases."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.db import connection

# Keeps a statement under both databases' limits on parameters.
_ROWS_PER_STATEMENT = 500


def fetch(statement: str, params: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, params)
        return list(cursor.fetchall())


def execute(statement: str, params: Sequence[Any] = ()) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, params)


def with_rows(statement: str, rows: Sequence[Sequence[Any]]) -> list[tuple[Any, ...]]:
    """Runs a statement whose `{rows}` stands for a VALUES list, and returns what it selects."""
    selected: list[tuple[Any, ...]] = []
    for start in range(0, len(rows), _ROWS_PER_STATEMENT):
        some = rows[start : start + _ROWS_PER_STATEMENT]
        marks = f"({','.join(['%s'] * len(some[0]))})"
        with connection.cursor() as cursor:
            cursor.execute(statement.replace("{rows}", ",".join([marks] * len(some))), list(chain(*some)))
            if cursor.description:
                selected += cursor.fetchall()
    return selected


def column_list(names: Sequence[str], table: str = "") -> str:
    return ",".join(f'{table}."{name}"' if table else f'"{name}"' for name in names)
