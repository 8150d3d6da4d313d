"""The site inside the test's own process: the real application, writer thread and database, but no Daphne."""

import io
import logging
import subprocess
import time
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from unittest import mock

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from game import clock
from game.limits import allowances
from game.live import hub
from game.players import upkeep
from game.store import editions
from game.store.site import revocations
from game.store.site.deal_secret import secret_file
from game.store.site.preparing import prepare_database
from game.together.daily import deals, hooks
from tests.support import asgi_bridge
from tests.support.clocked import FIRST_NOON, SettableClock
from tests.support.forked_server import copy_static_files
from tests.support.server import copy_migrated_sqlite, run_sql


class InProcessSite(SettableClock):
    """Stands in for a `ClockedServer`. `redis` is the process's RedisServer, if it has one."""

    url = asgi_bridge.URL

    def __init__(self, redis=None):
        self.redis = redis
        self.backend = "postgres" if connection.vendor == "postgresql" else "sqlite"
        self.data_dir = settings.DATA_DIR
        self._latest = FIRST_NOON
        self._to_noon = self.now.replace(hour=12, minute=0).timestamp() - time.time()
        self._log = logging.StreamHandler(io.StringIO())
        upkeep.start_upkeep = lambda: None  # Tests prune and finish tasks when they choose.
        # These depend on their arguments alone, and would be worked out again for each `empty` and `verify`.
        editions.parse_edition = cache(editions.parse_edition)
        editions.unknown_keys = cache(editions.unknown_keys)
        deals.work_out_marks = hooks.work_out_marks = cache(deals.work_out_marks)
        if self.backend == "sqlite":
            copy_migrated_sqlite(self.data_dir)
        copy_static_files(self.data_dir)
        prepare_database()

    @property
    def log(self):
        """What has been logged during this test."""
        return self._log.stream.getvalue()

    def forget_log(self):
        self._log.setStream(io.StringIO())

    def empty(self):
        self.lose_database()
        revocations.folder_copy().unlink(missing_ok=True)
        secret_file().unlink(missing_ok=True)

    def lose_database(self):
        """The data folder stays as it is."""
        # `flush` would truncate, for which PostgreSQL makes new files for every table and index.
        with transaction.atomic(), connection.cursor() as cursor:
            for model in apps.get_models(include_auto_created=True):
                cursor.execute(f"DELETE FROM {model._meta.db_table}")
        editions.seed_editions(settings.EDITION_FOLDERS)

    @contextmanager
    def own_clock(self):
        """Holds for a whole file, so that its shared fixtures never lie in its tests' future."""
        self.return_to_today()
        with mock.patch.object(clock, "now", lambda: int((time.time() + self._offset) * 1000)):
            yield

    def return_to_today(self):
        """Today's date, far from midnight."""
        self._offset = self._to_noon

    def begin_test(self):
        """Gives the test today's date, whole allowances and an empty log."""
        self.return_to_today()
        for allowance in vars(allowances).values():
            if isinstance(allowance, allowances.Allowance):
                allowance._left.clear()
        self.forget_log()
        logging.getLogger().addHandler(self._log)

    def _set_offset(self, seconds):
        super()._set_offset(seconds)
        self._latest = max(self._latest, self.now)

    def unused_day(self):
        """Moves on to a day that no test has reached, and returns it as text."""
        self.set_time(self._latest + timedelta(days=1))
        return self.next_day()

    def forget_in_memory(self, session):
        """Leaves the cache as a worker would have it that never saw this player."""
        hub.sessions.forget_in_memory(session["player"])

    def manage(self, *args, check=True):
        """Runs a `blockfit` command, and returns a CompletedProcess as `Server.manage` does."""
        stdout, stderr, status = io.StringIO(), io.StringIO(), 0
        try:
            call_command(*map(str, args), stdout=stdout, stderr=stderr)
        except CommandError as error:
            if check:
                raise
            stderr.write(str(error))
            status = error.returncode
        return subprocess.CompletedProcess(args, status, stdout.getvalue(), stderr.getvalue())

    def sql(self, query, params=None):
        if self.backend == "sqlite":
            return run_sql(None, self.data_dir, query, params)
        # Logging in to PostgreSQL for each statement would cost more than the test.
        connection.ensure_connection()
        cursor = connection.connection.execute(query, params, prepare=False)
        return cursor.fetchall() if cursor.description else []
