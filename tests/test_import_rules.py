"""The import rules can fail: each case puts one wrong line into a scratch project."""

import os
import shutil
import subprocess
import sysconfig

import pytest

from tests.support.editions import ROOT

LAYERS = (
    "views",
    "consumers",
    "management",
    "play",
    "players",
    "backup",
    "together",
    "live",
    "store",
    "models",
    "rules",
)


def lint_python(folder, layer, line):
    (folder / "game").mkdir()
    for name in ("__init__", *LAYERS):
        (folder / "game" / f"{name}.py").write_text(line if name == layer else "")
    shutil.copy(ROOT / "pyproject.toml", folder)
    command = [shutil.which("lint-imports", path=sysconfig.get_path("scripts")), "--no-cache"]
    env = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("layer", "imported"),
    [("rules", "django"), ("models", "game.store"), ("store", "game.play"), ("players", "game.views")],
)
def test_a_python_import_that_points_the_wrong_way_fails(tmp_path, layer, imported):
    result = lint_python(tmp_path, layer, f"import {imported}")
    assert result.returncode == 1
    assert f"game.{layer} is not allowed to import {imported}" in result.stdout


def test_a_python_import_that_points_down_passes(tmp_path):
    assert lint_python(tmp_path, "views", "import game.play, game.rules").returncode == 0
