"""The bundles that pages load, and the check that they are current."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from scripts.bundling import refresh_build
from tests.browser.around import open_panel
from tests.support.editions import ROOT
from tests.support.programs import require_program
from tests.support.scratch_tree import append_to

pytestmark = pytest.mark.motion


def code_loaded(page):
    addresses = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return {address.split("/", 5)[5] for address in addresses if address.endswith((".js", ".css"))}


def test_the_game_needs_four_files_and_loads_only_bundles_later(open_game):
    game = open_game()
    game.expect_save()
    assert code_loaded(game.page) == {"theme.js", "presses.js", "main.js", "entries/game.css"}

    game.button("Hint").click()
    expect(game.page.locator('[data-slot][aria-pressed="true"]')).to_have_count(1)
    expect(open_panel(game, "Settings")).to_be_visible()
    unbundled = {name for name in code_loaded(game.page) if not (ROOT / "frontend/built" / name).exists()}
    assert unbundled == {"vendor/htmx.min.js"}


def test_the_check_names_each_stale_file_until_the_next_build(tmp_path):
    frontend = shutil.copytree(ROOT / "frontend", tmp_path / "frontend")
    check = [require_program("node"), ROOT / "scripts/bundle.js", "--check", frontend]
    append_to(frontend / "play/input/tray.css", "html { z-index: 7; }")
    append_to(frontend / "play/input/hint.js", "globalThis.isEdited = true;")
    (frontend / "built/left-over.js").write_text("")
    (frontend / "built/theme.js").unlink()

    found = subprocess.run(check, capture_output=True, text=True)
    assert found.returncode == 1
    named = {line.split()[0].removeprefix("frontend/built/") for line in found.stderr.splitlines()}
    assert named == {"entries/game.css", "main.play.input.hint.js", "left-over.js", "theme.js"}
    refresh_build(tmp_path)
    assert subprocess.run(check).returncode == 0
