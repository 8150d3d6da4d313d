import pytest

from scripts.programs import advice_for, find_program


def require_program(name):
    """The path of chromium, git, initdb, node, npm or redis-server. Skips the test if it is missing."""
    return find_program(name) or pytest.skip(advice_for(name))
