"""The import rules can fail: one wrong line of each kind goes into a copy of the project."""

import os
import re
import shutil
import subprocess
import sysconfig

import pytest

from tests.support.editions import ROOT

WRONG_IMPORTS = [
    ("game.rules.board", "django"),
    ("game.models.play", "game.store.sql"),
    ("game.store.log", "game.play.messages"),
    ("game.store.sql", "game.live.fanout"),
    ("game.players.identity", "game.views.errors"),
    ("game.players.statistics", "game.together.ranking"),
    ("game.limits.sizes", "game.models"),
    ("game.clock", "game.limits.sizes"),
    ("game.metrics", "game.store.writer"),
    ("game.management.commands.verify", "blockfit_site.paths"),
    ("game.together.race.service", "game.together.daily.service"),
    ("game.together.daily.views", "game.models"),
    ("game.views.data", "game.store.sql"),
    ("game.consumers.site", "autobahn"),
    ("blockfit_site.logs", "twisted"),
]


def lint(folder, lines):
    for package in ("game", "blockfit_site"):
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    for module, imported in lines:
        with (folder / f"{module.replace('.', '/')}.py").open("a") as source:
            source.write(f"import {imported}\n")
    command = [shutil.which("lint-imports", path=sysconfig.get_path("scripts")), "--no-cache"]
    env = os.environ | {"PYTHONPATH": str(folder), "COLUMNS": "300"}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


@pytest.mark.parametrize(("module", "imported"), WRONG_IMPORTS)
def test_an_import_that_points_the_wrong_way_fails(tmp_path, module, imported):
    result = lint(tmp_path, [(module, imported)])
    assert result.returncode == 1
    assert f"{module} -> {imported}" in result.stdout


@pytest.mark.parametrize("module", ["game.stray", "game.together.stray"])
def test_a_module_in_no_layer_fails(tmp_path, module):
    result = lint(tmp_path, [(module, "os")])
    assert result.returncode == 1
    assert f"- {module}" in result.stdout


def test_two_modules_of_one_layer_that_import_each_other_fail(tmp_path):
    result = lint(tmp_path, [("game.store.sql", "game.store.log")])
    assert "No modules import each other BROKEN" in result.stdout


def test_an_import_that_points_down_passes(tmp_path):
    assert lint(tmp_path, [("game.views.data", "game.play.turns, game.rules.deal")]).returncode == 0


def test_the_core_names_no_kind_of_run():
    """Imports cannot show this: every table is in `game.models`."""
    named = re.compile(r"models\.(Daily|Attempt|Race|Racer|Share|Watcher)\b|[\"'](daily|race)[\"']")
    folders = ("store", "live", "play", "players", "pages", "views")
    sources = [path for folder in folders for path in (ROOT / "game" / folder).rglob("*.py")]
    assert len(sources) > len(folders)
    assert [path.name for path in sources if named.search(path.read_text())] == []
