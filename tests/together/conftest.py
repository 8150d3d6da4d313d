from contextlib import ExitStack

import pytest

from tests.conftest import BACKENDS
from tests.support.clocked import clocked_server
from tests.support.friend import Friend


@pytest.fixture(scope="session", params=BACKENDS)
def site(request):
    with clocked_server(request, request.param) as server:
        yield server


@pytest.fixture
def today(site):
    return site.next_day()


@pytest.fixture
def friend(site, today):
    """Makes players on a day of the test's own: `friend(name=None)`."""
    with ExitStack() as stack:
        yield lambda name=None: stack.enter_context(Friend(site, name))
