"""The tables as they were at any migration, so that an old backup is upgraded as its database would be."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from game.backup.file import BadBackup
from game.store.database import sql
from game.store.site.preparing import migrate

Tables = Mapping[str, type[Model]]

_APP = "game"
_TRIGGER_FUNCTIONS = (
    "SELECT DISTINCT tgfoid::regprocedure::text FROM pg_trigger "
    "WHERE tgname='log_is_append_only' AND tgrelid='game_command'::regclass"
)


@cache
def latest_migration() -> str:
    ((_, name),) = MigrationLoader(None).graph.leaf_nodes(_APP)
    return str(name)


def applied_migration() -> str | None:
    """The last that this database was given. Their names begin with their numbers."""
    return max(
        (name for app, name in MigrationRecorder(connection).applied_migrations() if app == _APP),
        default=None,
    )


@cache
def tables_at(migration: str) -> Tables:
    """It makes no query."""
    loader = MigrationLoader(None)
    if (_APP, migration) not in loader.graph.nodes:
        raise BadBackup("it comes from a newer release; upgrade Block Fit first")
    return {
        model._meta.db_table: model for model in loader.project_state((_APP, migration)).apps.get_models()
    }


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction, in which migrations can run. Foreign keys are checked at its end."""
    # SQLite changes a table only with these checks off, and cannot switch them within a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
        connection.check_constraints()


@contextmanager
def emptied_at(migration: str) -> Iterator[None]:
    """Gives empty tables as of that migration, and then takes what was put in them through all later ones."""
    latest = latest_migration()
    present = [connection.ops.quote_name(table) for table in tables_at(latest)]
    if migration == latest:
        _on_all("TRUNCATE" if connection.vendor == "postgresql" else "DELETE FROM", present)
        yield
    else:
        _drop(present)
        _migrate_to(migration)
        yield
        _migrate_to(latest)


def _on_all(statement: str, tables: list[str]) -> None:
    """PostgreSQL needs tables that refer to each other named together, and SQLite takes one at a time."""
    for names in [",".join(tables)] if connection.vendor == "postgresql" else tables:
        sql.execute(f"{statement} {names}")


def _drop(tables: list[str]) -> None:
    """With no CASCADE, so that a host's own view of a table stops the restore and is not lost."""
    functions = sql.fetch(_TRIGGER_FUNCTIONS) if connection.vendor == "postgresql" else []
    _on_all("DROP TABLE", tables)
    for (function,) in functions:
        sql.execute(f"DROP FUNCTION {function}")
    MigrationRecorder(connection).migration_qs.filter(app=_APP).delete()


def _migrate_to(migration: str) -> None:
    def settle(action: str, *details: object) -> None:
        # PostgreSQL alters no table whose checks are still put off, as they are until a commit.
        if action == "apply_start" and connection.vendor == "postgresql":
            connection.check_constraints()

    migrate(MigrationExecutor(connection, settle), [(_APP, migration)])
