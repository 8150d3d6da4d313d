import contextlib
import functools
import http.client
import shutil
import sqlite3
import subprocess
import sysconfig

from tests.support.environment import clean_environment
from tests.support.made_once import made_once, shared_folder
from tests.support.postgres_server import query_postgres
from tests.support.process import HOST, PATIENCE, Service

INSTALLED_PROGRAM = shutil.which("blockfit", path=sysconfig.get_path("scripts"))
# As if the owner had chosen so. A test of scheduled backups deletes the row.
_BACKUPS_OFF = (
    "INSERT INTO game_backupplan (id, marks, is_on, folder, is_chosen, is_asked_for, holder, failure, "
    "failure_detail, failed_at) VALUES (1, '00000000', false, '', true, false, '', '', '', 0)"
)


def _migrated(folder, postgres=None):
    site = Server(folder, postgres=postgres, migrates=True)
    site.manage("migrate")
    site.sql(_BACKUPS_OFF)
    return site


def copy_migrated_sqlite(data_dir):
    """Tables with nobody in them. Migrating would be most of a new server's start."""
    made = made_once("sqlite", lambda folder: _migrated(folder).sql("PRAGMA wal_checkpoint(TRUNCATE)"))
    data_dir.mkdir(mode=0o700, exist_ok=True)
    shutil.copy(made / "data" / "blockfit.sqlite3", data_dir)


@functools.cache
def migrated_postgres(cluster):
    """The URL of a database like that, to use as a template."""

    def dump(folder):
        cluster.run("pg_dump", "--file", folder / "dump", _migrated(folder, cluster).env["DATABASE_URL"])

    file, url = made_once("postgres", dump) / "dump", cluster.create_database()
    cluster.run("psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file", file, url)
    return url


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
            self.env["PYTHONPYCACHEPREFIX"] = str(shared_folder() / "bytecode")
        copies = not (migrates or program or {"DATABASE_URL", "BLOCKFIT_DATA_DIR"} & set(env or ()))
        if postgres:
            template = migrated_postgres(postgres) if copies else None
            self.env["DATABASE_URL"] = postgres.create_database(template)
        elif copies:
            copy_migrated_sqlite(self.data_dir)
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
