"""Gets the database ready: reachable, migrated and seeded."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, NotSupportedError, connection
from django.db.migrations.executor import MigrationExecutor

from game.store import sql
from game.store.editions import seed_editions
from game.store.waiting import statement_deadline

logger = logging.getLogger(__name__)

_SETUP_LOCK = 0x626C6F636B666974  # "blockfit"
# Reading all of a larger file would hold up each start.
_LARGEST_FILE_CHECKED = 64 * 1024 * 1024
_LOCKED_TABLE_SECONDS = 10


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
    except NotSupportedError as error:
        raise CommandError(f"{error} Upgrade it, or correct DATABASE_URL.") from None
    except DatabaseError as error:
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} cannot be opened: {error}. "
            "Give this user write access and room on its disk, or move it away and restore a backup."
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
        _refuse_damaged_file()
        with _alone():
            loader = MigrationExecutor(connection).loader
            if {key for key in loader.applied_migrations if key[0] == "game"} - set(
                loader.disk_migrations or ()
            ):
                raise CommandError("This database was used by a newer release. Upgrade, or restore a backup.")
            call_command("migrate", verbosity=0)
            with statement_deadline(_LOCKED_TABLE_SECONDS):
                for model in apps.get_app_config("game").get_models():
                    model._default_manager.exists()  # Fails if its table has been dropped, or is locked.
                seed_editions(settings.EDITION_FOLDERS)
    except (DatabaseError, psycopg.Error) as error:
        raise CommandError(
            f"The database cannot be set up: {' '.join(str(error).split())}. "
            "Check that this user may write to it, that its disk has room and that no other program "
            "holds it. If it is damaged, restore a backup into an empty one."
        ) from None


@contextmanager
def _alone() -> Iterator[None]:
    """Hosts that start together take turns, so only the first migrates."""
    if connection.vendor != "postgresql":
        yield
        return
    params = connection.get_connection_params()
    params["prepare_threshold"] = None
    # A transaction's lock, unlike a session's, holds behind a pooler. Migrations need another connection.
    with psycopg.connect(**params) as gate:
        gate.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        if gate.execute("SELECT pg_try_advisory_xact_lock(%s)", [_SETUP_LOCK]).fetchone() != (True,):
            logger.info("Waiting for another server to finish setting up this database.")
            gate.execute("SELECT pg_advisory_xact_lock(%s)", [_SETUP_LOCK])
        yield


def _refuse_damaged_file() -> None:
    path = connection.settings_dict["NAME"]
    if connection.vendor != "sqlite" or path.stat().st_size > _LARGEST_FILE_CHECKED:
        return
    if sql.fetch("PRAGMA quick_check(1)") != [("ok",)]:
        raise CommandError(f"The database {path} is damaged. Move it away and restore a backup.")
