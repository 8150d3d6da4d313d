import pytest

from tests.support.client import TRANSPORTS
from tests.support.server import Server


@pytest.fixture(params=TRANSPORTS)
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


@pytest.fixture(scope="session")
def twin_of(tmp_path_factory):
    """Gives a second process on a shared server's database and Redis, with no run in its memory."""
    twins = {}

    def twin(server):
        if server not in twins:
            twins[server] = Server(tmp_path_factory.mktemp("twin"), env=server.env).start()
        return twins[server]

    yield twin
    for started in twins.values():
        started.close()
