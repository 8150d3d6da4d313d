"""Gets the database ready: reachable, migrated and seeded."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from game.store import sql
from game.store.editions import seed_editions

_SETUP_LOCK = 0x626C6F636B666974  # "blockfit"


def check_database() -> None:
    """Raises CommandError with the cause and the fix."""
    try:
        if connection.vendor == "postgresql":
            # The pool would only report that it timed out.
            psycopg.connect(**connection.get_connection_params()).close()
        connection.ensure_connection()
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise CommandError(
            f"The database cannot be reached: {cause}. Start PostgreSQL, or correct DATABASE_URL."
        ) from None
    except DatabaseError as error:
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} cannot be opened: {error}. "
            "Give this user write access to it, or move it away and restore a backup."
        ) from None


def require_tables() -> None:
    """For commands that read a site, which must not be mistaken for an empty one."""
    check_database()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(
            "This database is empty or from an older release. Check BLOCKFIT_DATA_DIR and DATABASE_URL, "
            "or run `blockfit migrate`."
        )


def prepare_database() -> None:
    check_database()
    try:
        with _alone():
            loader = MigrationExecutor(connection).loader
            if {key for key in loader.applied_migrations if key[0] == "game"} - set(
                loader.disk_migrations or ()
            ):
                raise CommandError("This database was used by a newer release. Upgrade, or restore a backup.")
            call_command("migrate", verbosity=0)
            seed_editions(settings.EDITION_FOLDERS)
    except DatabaseError as error:
        raise CommandError(
            f"The database cannot be set up: {' '.join(str(error).split())}. "
            "Check that this user may write to it, and that its disk has room."
        ) from None


@contextmanager
def _alone() -> Iterator[None]:
    """Hosts that start together take turns, so only the first migrates."""
    if connection.vendor != "postgresql":
        yield
        return
    sql.execute("SELECT pg_advisory_lock(%s)", [_SETUP_LOCK])
    try:
        yield
    finally:
        sql.execute("SELECT pg_advisory_unlock(%s)", [_SETUP_LOCK])
