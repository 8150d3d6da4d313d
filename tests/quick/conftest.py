"""The fixtures of the other folders, on the site in this process. Each file starts on an empty database."""

import random
from functools import cache

import pytest

from tests.conftest import OWN_REDIS
from tests.support.clocked import ZONE


@pytest.fixture(scope="session")
def in_process_site(pytestconfig, django_db_blocker):
    from tests.support.in_process import InProcessSite  # It needs Django to be set up first.

    # Not pytest-django's test database: the writer's thread must see the same committed rows.
    with django_db_blocker.unblock():
        yield InProcessSite(pytestconfig.stash.get(OWN_REDIS, None))


@pytest.fixture(scope="module")
def server(in_process_site):
    with in_process_site.own_clock():
        in_process_site.empty()
        yield in_process_site


@pytest.fixture(autouse=True)
def site(server, settings):
    settings.DAILY_ZONE = ZONE
    server.begin_test()
    yield server
    server.return_to_today()
    assert "Traceback" not in server.log


@pytest.fixture(autouse=True)
def repeatable_deals(request, monkeypatch):
    """Dailies and races draw their own seeds, and on a rare one a bot's game ends too soon."""
    monkeypatch.setattr("secrets.randbits", random.Random(request.node.nodeid).getrandbits)
    if "own_deal_secret" not in request.fixturenames:
        draw = random.Random(f"daily {request.node.nodeid}").getrandbits
        monkeypatch.setattr("game.together.daily.deals.seed_for", cache(lambda slug, day: draw(32)))


@pytest.fixture
def own_deal_secret():
    """For a test of where the dailies' seeds come from."""


@pytest.fixture
def today(site):
    return site.unused_day()


@pytest.fixture
def verified(site):
    """What the test leaves must pass `verify`, and is then cleared away."""
    yield
    site.manage("verify")
    site.empty()
