import pytest

from tests.conftest import EACH_BACKEND
from tests.support.clocked import clocked_server


@pytest.fixture(scope="session", params=EACH_BACKEND)
def site(request):
    with clocked_server(request, request.param) as server:
        yield server


@pytest.fixture
def today(site):
    return site.next_day()
