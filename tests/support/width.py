"""`make test` runs a fixed sample of each sweep. With TEST_ALL=1, as in `make test-all`, everything runs.

This is also the pytest plugin that leaves the rest out.
"""

import os

import pytest

IS_WIDE = os.environ.get("TEST_ALL") == "1"
_MARKERS = {
    "wide": "runs only in `make test-all`",
    "storage": "touches storage or locks, so `make test` repeats it on PostgreSQL too",
    "sqlite_only": "needs a state that PostgreSQL cannot be in, so it is never repeated there",
    "transport": "depends on how messages travel, so `make test` repeats it over HTTP too",
    "repeat(needs)": "a repeat that `make test` makes only of tests with the marker named",
}


def by_width(sample, whole):
    return whole if IS_WIDE else sample


def sampled(names, cases, *kept, ids=None):
    """`parametrize`, where `make test` runs only the cases at the places `kept`, or else the first."""
    marked = [
        pytest.param(
            *([case] if isinstance(names, str) else case),
            marks=() if place in (kept or [0]) else pytest.mark.wide,
        )
        for place, case in enumerate(cases)
    ]
    return pytest.mark.parametrize(names, marked, ids=ids)


def repeated(first, second, *, needs):
    """A fixture's two parameters. `make test` runs the second only for tests with the marker `needs`."""
    return [first, pytest.param(second, marks=pytest.mark.repeat(needs))]


def _is_in_sample(item):
    needed = {marker.args[0] for marker in item.iter_markers("repeat")}
    if item.config.getoption("backend") == "postgres":
        needed.add("storage")
    return not item.get_closest_marker("wide") and all(map(item.get_closest_marker, needed))


def _is_run(item):
    if item.config.getoption("backend") == "postgres" and item.get_closest_marker("sqlite_only"):
        return False
    return IS_WIDE or _is_in_sample(item)


def pytest_configure(config):
    for name, meaning in _MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _is_run(item)])
    items[:] = filter(_is_run, items)
