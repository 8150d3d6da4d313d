"""The import rules can fail: each case puts one wrong line into a scratch project."""

import os
import shutil
import subprocess
import sysconfig

import pytest

from tests.support.editions import ROOT
from tests.support.programs import require_program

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


def lint_javascript(folder, path, line):
    biome = ROOT / "node_modules/@biomejs/biome/bin/biome"
    node = require_program("node")
    if not biome.exists():
        pytest.skip("Biome is missing; `make lint` installs it with the Debian package npm")
    module = folder / "frontend/static" / path
    module.parent.mkdir(parents=True)
    module.write_text(line)
    shutil.copy(ROOT / "biome.json", folder)
    return subprocess.run([node, biome, "lint"], cwd=folder, capture_output=True, text=True)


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


@pytest.mark.parametrize(
    ("path", "line", "rule"),
    [
        ("rules/a.js", 'import "../sync/b.js";', "noRestrictedImports"),
        ("sync/a.js", 'import "../ui/b.js";', "noRestrictedImports"),
        ("sync/a.js", 'await import("../coach/b.js");', "noRestrictedImports"),
        ("coach/a.js", 'export { b } from "../sync/b.js";', "noRestrictedImports"),
        ("ui/a.js", 'import "../main.js";', "noRestrictedImports"),
        ("rules/a.js", "document.title = 1;", "noRestrictedGlobals"),
        ("sync/a.js", "window.scrollTo(0, 0);", "noRestrictedGlobals"),
        ("coach/a.js", "document.title = 1;", "noRestrictedGlobals"),
    ],
)
def test_a_browser_module_that_reaches_outside_its_layer_fails(tmp_path, path, line, rule):
    result = lint_javascript(tmp_path, path, line)
    assert result.returncode == 1
    assert rule in result.stderr


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("sync/a.js", 'import "../rules/b.js"; import "./b.js";'),
        ("coach/a.js", 'import "../rules/b.js";'),
        ("ui/a.js", 'import "../sync/b.js"; import "../rules/b.js"; document.title = 1;'),
        ("main.js", 'import "./ui/b.js"; document.title = 1;'),
    ],
)
def test_a_browser_module_that_keeps_to_its_layer_passes(tmp_path, path, line):
    assert lint_javascript(tmp_path, path, line).returncode == 0
