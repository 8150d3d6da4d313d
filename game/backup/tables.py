"""Moves every table of the site to and from a backup's rows."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Field, JSONField, Model

from game.backup.file import BadBackup, Rows
from game.store import sql

_ROWS_PER_LINE = 1_000


def _tables() -> dict[str, type[Model]]:
    return {model._meta.db_table: model for model in apps.get_app_config("game").get_models()}


def _fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.concrete_fields}


def count_rows() -> int:
    return sum(model._default_manager.count() for model in _tables().values())


def dump_rows() -> Iterator[Rows]:
    """Call it inside a snapshot."""
    for table, model in _tables().items():
        columns = list(_fields(model))
        rows = model._default_manager.values_list(*columns).iterator(_ROWS_PER_LINE)
        while some := list(islice(rows, _ROWS_PER_LINE)):
            yield Rows(table, columns, some)


def check_rows(part: Rows) -> None:
    model = _tables().get(part.table)
    if model is None or not set(part.columns) <= set(_fields(model)):
        raise BadBackup(f"its table {part.table} comes from a newer release; upgrade Block Fit first")
    if any(len(row) != len(part.columns) for row in part.rows):
        raise BadBackup(f"it is damaged: a row of {part.table} has the wrong length")


def replace_rows(parts: Iterable[Rows]) -> None:
    """One transaction, so a failure leaves the old data as it was. Foreign keys are checked at its end."""
    tables = _tables()
    with transaction.atomic():
        if connection.vendor == "postgresql":
            sql.execute(f"TRUNCATE {','.join(tables)}")
        else:
            for table in reversed(tables):
                sql.execute(f"DELETE FROM {table}")
        for part in parts:
            _insert(tables[part.table], part)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            sql.execute(statement)


def _insert(model: type[Model], part: Rows) -> None:
    fields = _fields(model)
    # A column that was added after the backup was made takes its default.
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
