"""A program written against release 1.0.0 keeps working. Never edit released_surface.json to pass this."""

import json
import pkgutil
from pathlib import Path

import pytest
from django.conf import settings

from tests.quick.surface import describe

RELEASED = json.loads(Path(__file__).with_name("released_surface.json").read_text())


def assert_accepts(now, released):
    """Old calls still bind: the same parameters in the same places, and any new ones optional."""
    positional = [name for name, kind, _ in released if kind.startswith("POSITIONAL")]
    assert [name for name, *_ in now[: len(positional)]] == positional
    assert {(name, kind) for name, kind, _ in released} <= {(name, kind) for name, kind, _ in now}
    optional = {name for name, kind, has_default in now if has_default or kind.startswith("VAR_")}
    required_then = {name for name, _, has_default in released if not has_default}
    assert {name for name, *_ in now} - optional <= required_then


@pytest.mark.parametrize("name", RELEASED["callables"])
def test_a_released_function_or_class_imports_and_accepts_the_same_parameters(name):
    released, now = RELEASED["callables"][name], describe(pkgutil.resolve_name(name))
    assert_accepts(now["parameters"], released["parameters"])
    assert set(released.get("fields", ())) <= set(now.get("fields", ()))
    for method, parameters in released.get("methods", {}).items():
        assert_accepts(now["methods"][method], parameters)


def test_the_released_settings_still_exist():
    assert [name for name in RELEASED["settings"] if not hasattr(settings, name)] == []
