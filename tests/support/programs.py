import pytest

from scripts.programs import advice_for, find_program


def require_program(name):
    """The path of a program that scripts/programs.py lists. Skips the test if it is missing."""
    return find_program(name) or pytest.skip(advice_for(name))
