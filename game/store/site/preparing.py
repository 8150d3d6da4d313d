"""Gets the database ready: reachable, migrated and seeded."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, cast

from django.apps import apps
from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, NotSupportedError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.transaction import TransactionManagementError

from game.store.database import sql
from game.store.database.disk import NO_ROOM, folder_has_room, is_disk_full
from game.store.database.waiting import statement_deadline
from game.store.editions import seed_editions
from game.store.refiling import refile_editions
from game.store.site import presence
from game.store.site.deal_secret import keep_deal_secret

logger = logging.getLogger(__name__)

_SETUP_LOCK = 0x626C6F636B666974  # "blockfit"
# Reading all of a larger file would hold up each start.
_LARGEST_FILE_CHECKED = 64 * 1024 * 1024
_LOCKED_TABLE_SECONDS = 10


def check_database() -> None:
    """Raises CommandError with the cause and the fix."""
    if connection.vendor == "postgresql":
        _reach_postgres()
    try:
        connection.ensure_connection()
    except NotSupportedError as error:
        raise CommandError(f"{error} Upgrade it, or correct DATABASE_URL.") from None
    except DatabaseError as error:
        _refuse_full_disk(error)
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} cannot be opened: {error}. "
            "Give this user write access, or move it away and restore a backup."
        ) from None


def _driver() -> Any:
    """psycopg or sqlite3. The first cannot be imported where there is no libpq."""
    return cast(Any, connection).Database


def _reach_postgres() -> None:
    """The pool would only report that it timed out."""
    try:
        _driver().connect(**connection.get_connection_params()).close()
    except _driver().Error as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        # PostgreSQL stops when it has no room, and may share the data folder's disk.
        full = "" if folder_has_room() else f"{NO_ROOM}. "
        raise CommandError(
            f"{full}The database cannot be reached: {cause}. Start PostgreSQL, or correct DATABASE_URL."
        ) from None


def require_tables() -> None:
    """For commands that read a site, which must not be mistaken for an empty one."""
    check_database()
    if _lacks_migrations():
        raise CommandError(
            "This database is empty or from an older release. Check BLOCKFIT_DATA_DIR and DATABASE_URL, "
            "or run `blockfit migrate`."
        )


def _lacks_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_newer_database() -> None:
    loader = MigrationExecutor(connection).loader
    if {key for key in loader.applied_migrations if key[0] == "game"} - set(loader.disk_migrations or ()):
        raise CommandError("This database was used by a newer release. Upgrade, or restore a backup.")


def prepare_database() -> None:
    check_database()
    with _explaining_faults(), _alone():
        _set_up()


def prepare_to_serve() -> None:
    """From here until this process ends, a restore is refused."""
    presence.hold_folder()
    check_database()
    with _explaining_faults(), _alone():
        _set_up()
        presence.begin_beating()
    if not folder_has_room():  # Games can still be read and exported.
        logger.error(
            "%s of the data folder %s. Free some, or moves will not be saved.", NO_ROOM, settings.DATA_DIR
        )


@contextmanager
def prepared_with_no_server() -> Iterator[None]:
    """Raises CommandError if a server is running on any host. None starts until this ends."""
    with presence.without_local_server(), ExitStack() as held:
        check_database()
        with _explaining_faults():
            held.enter_context(_alone())
            presence.refuse_distant_server()
            _set_up()
        yield


def _set_up() -> None:
    _refuse_damaged_file()
    _refuse_unfit_encoding()
    refuse_newer_database()
    executor = MigrationExecutor(connection)
    migrate(executor, executor.loader.graph.leaf_nodes())
    with statement_deadline(_LOCKED_TABLE_SECONDS):
        for model in apps.get_app_config("game").get_models():
            model._default_manager.exists()  # Fails if its table has been dropped, or is locked.
        seed_editions(settings.EDITION_FOLDERS)
        keep_deal_secret()  # Before any backup is made.
    refile_editions()


def migrate(executor: MigrationExecutor, targets: list[tuple[str, str]]) -> None:
    """Django's command would build every model twice over, even with nothing to do."""
    try:
        if plan := executor.migration_plan(targets):
            executor.migrate(targets, plan)
    except TransactionManagementError as error:
        # On SQLite, Django checks foreign keys even after a failure, and so hides the first error.
        raise DatabaseError(error.__cause__ or error) from error


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, _driver().Error) as error:
        _refuse_full_disk(error)
        raise CommandError(
            f"The database cannot be set up: {' '.join(str(error).split())}. "
            "Check that this user may write to it and that no other program holds it. "
            "If it is damaged, restore a backup into an empty one."
        ) from None


def _refuse_full_disk(error: Exception) -> None:
    if is_disk_full(error):
        raise CommandError(
            f"{NO_ROOM} of the database {connection.settings_dict['NAME']}. Free some, and try again."
        ) from None


def _refuse_unfit_encoding() -> None:
    """Any other cannot hold every name, or counts a name's length in bytes."""
    if connection.vendor == "postgresql" and (encoding := sql.fetch("SHOW server_encoding")[0][0]) != "UTF8":
        raise CommandError(
            f"The database has the encoding {encoding}, and names need UTF8. Make one with "
            "`createdb --encoding=UTF8 --locale=C --template=template0 NAME`, and name it in DATABASE_URL. "
            "To bring your players along, run `blockfit backup` before and `blockfit restore` after."
        )


@contextmanager
def _alone() -> Iterator[None]:
    """Hosts that start together take turns, so only the first migrates."""
    if connection.vendor != "postgresql":
        yield
        return
    params = connection.get_connection_params()
    params["prepare_threshold"] = None
    # A transaction's lock, unlike a session's, holds behind a pooler. Migrations need another connection.
    with _driver().connect(**params) as gate:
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
