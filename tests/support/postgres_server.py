import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.environment import IN_MEMORY
from tests.support.made_once import made_once
from tests.support.process import HOST, Service
from tests.support.programs import require_program

_ROLE = "blockfit"


def query_postgres(url, query, params=None):
    with psycopg.connect(url, autocommit=True, connect_timeout=10) as connection:
        cursor = connection.execute(query, params)
        return cursor.fetchall() if cursor.description else []


class PostgresServer(Service):
    """A private PostgreSQL cluster. Its data survives a restart and goes when it closes.

    Unless `is_durable`, it never waits for the disk, which shows only if the whole machine fails.
    """

    # Its "fast" shutdown. After SIGTERM it would wait for every client to leave.
    stop_signal = signal.SIGINT

    def __init__(self, *, is_durable=False):
        self._settings = ["-N", 200, "-c", f"fsync={is_durable}"]
        self.programs = Path(require_program("initdb")).resolve().parent
        # PostgreSQL refuses to run as root, and its own user cannot enter root's temporary folders.
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        self._user = {"user": "postgres", "group": "postgres", "extra_groups": []} if is_root else {}
        folder = "/tmp" if is_root and tempfile.gettempdir() != IN_MEMORY else None
        super().__init__(tempfile.mkdtemp(prefix="blockfit-postgres-", dir=folder))
        if is_root:
            shutil.chown(self.folder, "postgres", "postgres")
        self._fresh = made_once("cluster", self._create_cluster)
        self._password = (self._fresh / "password").read_text()

    def url_of(self, database):
        return f"postgres://{_ROLE}:{self._password}@{HOST}:{self.port}/{database}"

    def create_database(self, template=None):
        """Returns the URL of a new database: an empty one, or a copy of the one at the URL `template`."""
        name = f"blockfit_{secrets.token_hex(4)}"
        source = template.rpartition("/")[2] if template else "template1"
        query_postgres(self.url_of("postgres"), f"CREATE DATABASE {name} TEMPLATE {source}")
        return self.url_of(name)

    def run(self, program, *args):
        """Runs one of PostgreSQL's client programs."""
        subprocess.run([self.programs / program, *args], stdout=subprocess.DEVNULL, check=True)

    def launch(self):
        if not (data := self.folder / "data").exists():
            shutil.copytree(self._fresh / "data", data, copy_function=shutil.copy)
            for path in (data, *data.rglob("*")) if self._user else ():
                os.chown(path, self.folder.stat().st_uid, -1)
        address = ["-h", HOST, "-p", self.port, "-k", ""]
        self.spawn([self.programs / "postgres", "-D", "data", *address, *self._settings], **self._user)

    def is_ready(self):
        try:
            return query_postgres(self.url_of("postgres"), "SELECT 1")
        except psycopg.OperationalError:
            return False

    def close(self):
        # Killed outright, it would leave shared memory behind.
        try:
            self.stop()
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)

    def _create_cluster(self, kept):
        password_file = self.folder / "password"
        password_file.write_text(secrets.token_hex(12))
        password_file.chmod(0o644)
        login = ["-U", _ROLE, "--auth=scram-sha-256", "--pwfile=password"]
        command = [self.programs / "initdb", "-D", "data", *login, "-E", "UTF8", "--no-locale", "--no-sync"]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **self._user)
        if result.returncode:
            raise RuntimeError(f"initdb failed:\n{result.stdout}{result.stderr}")
        shutil.move(password_file, kept)
        shutil.move(self.folder / "data", kept)
