from contextlib import ExitStack

import pytest

from tests.support.forked_server import ForkedServer


@pytest.fixture(scope="session")
def twin_of(tmp_path_factory):
    """Gives a second process on a shared server's database and Redis, with no run in its memory."""
    twins = {}

    def twin(server):
        if server not in twins:
            twins[server] = ForkedServer(tmp_path_factory.mktemp("twin"), env=server.env).start()
        return twins[server]

    yield twin
    for started in twins.values():
        started.close()


@pytest.fixture
def held():
    """Keeps a socket open until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context
