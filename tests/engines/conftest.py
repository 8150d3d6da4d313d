"""Each browser starts once, so tests keep apart by their seeds. One fails if its pages throw."""

import re

import pytest

from tests.engines.drivers import Firefox, WebKit
from tests.engines.tab import Tab


@pytest.fixture(scope="session", params=[Firefox, WebKit], ids=["firefox", "webkit"])
def engine(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as process, process.session() as browser:
        yield browser


@pytest.fixture
def tab(engine, request):
    """Leaves a screenshot of how the test ended, pass or fail, since only eyes catch some faults."""
    engine.resize(1280, 800)
    opened = Tab(engine, re.sub(r"\W+", "-", request.node.name))
    yield opened
    opened.save_screenshot("end")
    assert opened.collect_errors() == []
