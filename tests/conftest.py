"""Fixtures for real servers. Each xdist worker has its own, on its own ports."""

import gc
import os
import tempfile
from contextlib import ExitStack

import django
import pytest
from django.conf import settings

from scripts.bundling import refresh_build
from tests.support import skips, width
from tests.support.client import TRANSPORTS, Client
from tests.support.environment import is_setting, keep_temporary_files_in_memory
from tests.support.forked_server import ForkedServer
from tests.support.made_once import SHARED_FOLDER, made_once, shared_folder
from tests.support.postgres_server import PostgresServer
from tests.support.redis_server import RedisServer
from tests.support.server import migrated_postgres

BACKENDS = ("sqlite", "postgres")
EACH_BACKEND = width.repeated(*BACKENDS, needs="storage")
OWN_REDIS = pytest.StashKey[RedisServer]()


def pytest_addoption(parser):
    parser.addoption("--backend", choices=BACKENDS, default="sqlite", help="the database of tests/quick")
    parser.addoption("--every-control", action="store_true", help="double-press all controls, not a share")
    parser.addoption("--control-seed", type=int, default=1, help="chooses that share")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    config.pluginmanager.register(skips)
    config.pluginmanager.register(width)
    gc.set_threshold(20_000)  # By default the collector keeps looking through all that has been imported.
    # The quick tests empty the database that the settings name.
    if settings.configured:
        raise pytest.UsageError(
            "Django is already set up, perhaps on your own data. Unset DJANGO_SETTINGS_MODULE."
        )
    if not hasattr(config, "workerinput"):
        keep_temporary_files_in_memory()
        os.environ[SHARED_FOLDER] = str(shared_folder())
        made_once("build", lambda _: refresh_build())
    # Django is set up here, not in pyproject.toml, so that it never sees the developer's own data.
    for name in filter(is_setting, list(os.environ)):
        del os.environ[name]
    data = tempfile.TemporaryDirectory(prefix="blockfit-data-")
    config.add_cleanup(data.cleanup)
    os.environ.update(BLOCKFIT_DATA_DIR=data.name, DJANGO_SETTINGS_MODULE="blockfit_site.settings")
    has_workers = config.getoption("numprocesses", None)
    if config.getoption("backend") == "postgres" and not has_workers:
        _use_postgres_and_redis(config, data.name)
    django.setup()
    if has_workers:
        del os.environ["DJANGO_SETTINGS_MODULE"]  # Or each would load this process's settings.


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """One worker takes the early tests in turn, so none is left running at the end beside an idle core."""
    items.sort(key=lambda item: not item.get_closest_marker("early"))


def pytest_collection_finish():
    gc.freeze()


def _use_postgres_and_redis(config, folder):
    stack = ExitStack()
    config.add_cleanup(stack.close)
    cluster = stack.enter_context(PostgresServer())
    redis = config.stash[OWN_REDIS] = stack.enter_context(RedisServer(f"{folder}/redis"))
    os.environ.update(DATABASE_URL=cluster.create_database(migrated_postgres(cluster)), REDIS_URL=redis.url)


def _start_server(request, stack, backend, *, postgres=None, redis=None, start=True, **options):
    if backend not in BACKENDS:
        raise ValueError(f"The backend must be one of {BACKENDS}.")
    folder = request.getfixturevalue("tmp_path_factory").mktemp(backend)
    if backend == "postgres":
        postgres = postgres or request.getfixturevalue("shared_postgres")
        redis = True if redis is None else redis
    if redis is True:
        redis = stack.enter_context(RedisServer(folder / "redis"))
    options.setdefault("migrates", not start)
    server = ForkedServer(folder, postgres=postgres, redis=redis or None, **options)
    stack.callback(server.close)
    return server.start() if start else server


@pytest.fixture(scope="session")
def shared_postgres():
    """One cluster for many servers, each with its own database. Never stop it: use `postgres` for that."""
    with PostgresServer() as cluster:
        yield cluster


@pytest.fixture
def postgres():
    """A cluster that the test may stop and restart."""
    with PostgresServer() as cluster:
        yield cluster


@pytest.fixture
def redis_server(tmp_path):
    with RedisServer(tmp_path / "redis") as private:
        yield private


@pytest.fixture(scope="session")
def sqlite_server(request):
    with ExitStack() as stack:
        yield _start_server(request, stack, "sqlite")


@pytest.fixture(scope="session")
def postgres_server(request):
    """A shared server on PostgreSQL and Redis."""
    with ExitStack() as stack:
        yield _start_server(request, stack, "postgres")


@pytest.fixture(scope="session", params=EACH_BACKEND)
def server(request):
    """A shared server, on each backend in turn. Tests keep apart by being different players."""
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture(params=EACH_BACKEND)
def backend(request):
    return request.param


@pytest.fixture
def start_server(request):
    """Starts private servers: `start_server(backend="sqlite", env=None, args=())`.

    "postgres" brings a new database and a private Redis. `postgres=` and `redis=` supply the test's own,
    `redis=True` or `False` overrides the backend's choice, and `start=False` leaves the server unstarted,
    with no database yet unless `migrates=False`.
    """
    with ExitStack() as stack:
        servers = []

        def start(backend="sqlite", **options):
            servers.append(_start_server(request, stack, backend, **options))
            return servers[-1]

        yield start
        for started in servers:
            print(f"Log of {started.url}:\n{started.log}")  # pytest shows this if the test failed


@pytest.fixture
def connect():
    """Makes clients that close with the test: `connect(server, transport="websocket", cookie=, origin=)`."""
    with ExitStack() as stack:
        yield lambda server, *args, **options: stack.enter_context(Client(server.url, *args, **options))


@pytest.fixture(params=width.repeated(*TRANSPORTS, needs="transport"))
def transport(request):
    return request.param


@pytest.fixture
def player(server, connect, transport):
    """A new player, on each backend and transport in turn."""
    return connect(server, transport)


@pytest.fixture
def client(server, connect):
    """A new player on a websocket, for tests where the transport makes no difference."""
    return connect(server)


@pytest.fixture
def friend(site, today):
    """Makes players on a day of the test's own: `friend(name=None)`."""
    from tests.support.friend import Friend  # It needs Django to be set up first.

    with ExitStack() as stack:
        yield lambda name=None: stack.enter_context(Friend(site, name))
