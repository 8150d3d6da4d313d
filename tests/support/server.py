import contextlib
import functools
import http.client
import shutil
import sqlite3
import subprocess
import sysconfig
import tempfile

from tests.support.environment import clean_environment
from tests.support.postgres_server import query_postgres
from tests.support.process import HOST, PATIENCE, Service

INSTALLED_PROGRAM = shutil.which("blockfit", path=sysconfig.get_path("scripts"))
# As if the owner had chosen so. A test of scheduled backups deletes the row.
_BACKUPS_OFF = (
    "INSERT INTO game_backupplan (id, marks, is_on, folder, is_chosen, is_asked_for, holder, failure, "
    "failure_detail, failed_at) VALUES (1, '00000000', false, '', true, false, '', '', '', 0)"
)


@functools.cache
def _scratch():
    return tempfile.TemporaryDirectory(prefix="blockfit-servers-")


@functools.cache
def _migrated(postgres):
    """A site with tables and nobody in them. Migrating would be over half of a new server's start."""
    site = Server(tempfile.mkdtemp(dir=_scratch().name), postgres=postgres, migrates=True)
    site.manage("migrate")
    site.sql(_BACKUPS_OFF)
    if not postgres:
        site.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return site


def run_sql(postgres_url, data_dir, query, params):
    if postgres_url:
        return query_postgres(postgres_url, query, params)
    path = data_dir / "blockfit.sqlite3"
    with contextlib.closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)) as database:
        return database.execute(query.replace("%s", "?") if params else query, params or ()).fetchall()


class Server(Service):
    """A real `blockfit serve`, run from its own folder with its own data.

    `env` and `args` may be changed between a stop and a start. `program` is another installation's
    `blockfit`. `url` has no slash at its end. Its database begins as a copy of a migrated one,
    unless `migrates` is set or `env` names a database or a data folder.
    """

    def __init__(
        self, folder, *, postgres=None, redis=None, env=None, args=(), program=None, ulimit="", migrates=False
    ):
        super().__init__(folder)
        self.program = program or INSTALLED_PROGRAM
        self.ulimit = ulimit
        self.postgres = postgres
        self.redis = redis
        self.backend = "postgres" if postgres else "sqlite"
        self.data_dir = self.folder / "data"
        self.url = f"http://{HOST}:{self.port}"
        self.args = list(args)
        self.env = clean_environment() | {"BLOCKFIT_DATA_DIR": str(self.data_dir), "PYTHONUNBUFFERED": "1"}
        # Compiling every library afresh would be most of each start, so servers share a throwaway cache.
        if self.env.pop("PYTHONDONTWRITEBYTECODE", None):
            self.env["PYTHONPYCACHEPREFIX"] = f"{_scratch().name}/bytecode"
        copies = not (migrates or program or {"DATABASE_URL", "BLOCKFIT_DATA_DIR"} & set(env or ()))
        if postgres:
            # A cluster of a test's own has one server, so a template would save nothing.
            template = _migrated(postgres).env["DATABASE_URL"] if copies and postgres.is_shared else None
            self.env["DATABASE_URL"] = postgres.create_database(template)
        elif copies:
            self.data_dir.mkdir(mode=0o700, exist_ok=True)
            shutil.copy(_migrated(None).data_dir / "blockfit.sqlite3", self.data_dir)
        if redis:
            self.env["REDIS_URL"] = redis.url
        self.env |= env or {}

    def launch(self):
        shell = ["sh", "-c", f'ulimit {self.ulimit} && exec "$@"', "sh"] if self.ulimit else []
        self.spawn([*shell, self.program, "serve", "--port", self.port, *self.args], env=self.env)

    def is_ready(self):
        with contextlib.closing(http.client.HTTPConnection(HOST, self.port, timeout=5)) as connection:
            try:
                connection.request("GET", "/healthz")
                return connection.getresponse().status == 200
            except (OSError, http.client.HTTPException):
                return False

    def manage(self, *args, check=True, env=None):
        """Runs another `blockfit` command on this server's data, and returns the CompletedProcess."""
        result = self.run_command([self.program, *map(str, args)], self.env | (env or {}))
        if check and result.returncode:
            raise RuntimeError(f"blockfit {args} failed:\n{result.stdout}{result.stderr}")
        return result

    def run_command(self, command, env):
        return subprocess.run(
            command,
            cwd=self.folder,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def sql(self, query, params=None):
        """Runs one statement behind the server's back and returns its rows. Mark parameters with %s."""
        return run_sql(self.env.get("DATABASE_URL"), self.data_dir, query, params)
