"""Moves every table of the site to and from a backup's rows."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from django.core.management.color import no_style
from django.db import connection
from django.db.models import Field, JSONField, Model

from game.backup.file import BadBackup, Rows
from game.backup.schema import Tables
from game.store.database import sql
from game.store.database.steps import in_groups

_ROWS_PER_LINE = 1_000


def _fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.concrete_fields}


def count_rows(tables: Tables) -> int:
    return sum(model._default_manager.count() for model in tables.values())


def dump_rows(tables: Tables) -> Iterator[Rows]:
    """Call it inside a snapshot."""
    for table, model in tables.items():
        columns = list(_fields(model))
        rows = model._default_manager.values_list(*columns).iterator(_ROWS_PER_LINE)
        for some in in_groups(rows, _ROWS_PER_LINE):
            yield Rows(table, columns, some)


def check_rows(tables: Tables, part: Rows) -> None:
    model = tables.get(part.table)
    if model is None or not set(part.columns) <= set(_fields(model)):
        raise BadBackup(f"its table {part.table} comes from a newer release; upgrade Block Fit first")
    if any(len(row) != len(part.columns) for row in part.rows):
        raise BadBackup(f"it is damaged: a row of {part.table} has the wrong length")


def load_rows(tables: Tables, parts: Iterable[Rows]) -> None:
    """Into empty tables. Call it in a transaction."""
    for part in parts:
        _insert(tables[part.table], part)
    for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
        sql.execute(statement)
    connection.check_constraints()  # A migration may rely on them.


def _insert(model: type[Model], part: Rows) -> None:
    fields = _fields(model)
    # A backup that names no migration may be older than some columns.
    added = [name for name in fields if name not in part.columns]
    columns = [*part.columns, *added]
    rows = [[*row, *(fields[name].get_default() for name in added)] for row in part.rows]
    for index, name in enumerate(columns):
        if isinstance(fields[name], JSONField):
            for row in rows:
                row[index] = msgspec.json.encode(row[index]).decode()
    # Without its length, as a cast would cut a value that the column should refuse.
    types = [str(fields[name].db_type(connection)).partition("(")[0] for name in columns]
    sql.with_rows(f"INSERT INTO {part.table} ({sql.column_list(columns)}) VALUES {{rows}}", rows, types)
