"""Fixtures for real servers. Each xdist worker has its own, on its own ports."""

import os
import tempfile
from contextlib import ExitStack

import django
import pytest

from tests.support import skips
from tests.support.client import Client
from tests.support.environment import is_setting
from tests.support.postgres_server import PostgresServer
from tests.support.redis_server import RedisServer
from tests.support.server import Server

BACKENDS = ("sqlite", "postgres")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    config.pluginmanager.register(skips)
    # Django is set up here, not in pyproject.toml, so that it never sees the developer's own data.
    for name in filter(is_setting, list(os.environ)):
        del os.environ[name]
    data = tempfile.TemporaryDirectory(prefix="blockfit-data-")
    config.add_cleanup(data.cleanup)
    os.environ.update(BLOCKFIT_DATA_DIR=data.name, DJANGO_SETTINGS_MODULE="blockfit_site.settings")
    django.setup()


def _start_server(request, stack, backend, *, postgres=None, redis=None, start=True, **options):
    if backend not in BACKENDS:
        raise ValueError(f"The backend must be one of {BACKENDS}.")
    folder = request.getfixturevalue("tmp_path_factory").mktemp(backend)
    if backend == "postgres":
        postgres = postgres or request.getfixturevalue("shared_postgres")
        redis = True if redis is None else redis
    if redis is True:
        redis = stack.enter_context(RedisServer(folder / "redis"))
    server = Server(folder, postgres=postgres, redis=redis or None, **options)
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


@pytest.fixture(scope="session", params=BACKENDS)
def server(request):
    """A shared server, on each backend in turn. Tests keep apart by being different players."""
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture(params=BACKENDS)
def backend(request):
    return request.param


@pytest.fixture
def start_server(request):
    """Starts private servers: `start_server(backend="sqlite", env=None, args=())`.

    "postgres" brings a new database and a private Redis. `postgres=` and `redis=` supply the test's own,
    `redis=True` or `False` overrides the backend's choice, and `start=False` leaves the server unstarted.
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
