"""The bundles that pages load, and the check that they are current."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from scripts.bundling import refresh_build
from tests.browser.around import open_panel
from tests.support.editions import ROOT
from tests.support.process import PATIENCE
from tests.support.programs import require_program
from tests.support.puzzles import PUZZLES, address_of
from tests.support.scratch_tree import append_to, copy_source


def code_loaded(page):
    addresses = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return {address.split("/", 5)[5] for address in addresses if address.endswith((".js", ".css"))}


def test_the_game_needs_four_files_and_loads_only_bundles_later(open_game):
    game = open_game()
    game.expect_save()
    first = {"entries/theme.js", "lib/presses.js", "entries/main.js", "entries/game.css"}
    assert code_loaded(game.page) == first

    game.button("Hint").click()
    expect(game.page.locator('[data-slot][aria-pressed="true"]')).to_have_count(1)
    expect(open_panel(game, "Settings")).to_be_visible()
    unbundled = {name for name in code_loaded(game.page) if not (ROOT / "frontend/built" / name).exists()}
    assert unbundled == {"vendor/htmx.min.js"}


def test_every_stylesheet_that_a_template_or_script_names_is_built():
    """The offline copy holds only what is built. A template's may need listing in `scripts/bundle.js`."""
    sources = [*(ROOT / "game").rglob("*.html"), *(ROOT / "frontend/built").rglob("*.js")]
    named = {name for path in sources for name in re.findall(r"""["']([\w/-]+\.css)["']""", path.read_text())}
    assert {"board/outlines.css", "entries/page.css"} <= named
    assert {name for name in named if not (ROOT / "frontend/built" / name).exists()} == set()


def test_a_puzzles_page_asks_ahead_for_its_lazy_bundle_and_messages(new_device, sqlite_server):
    page = new_device(locale="de").new_page()
    page.goto(sqlite_server.url + address_of(PUZZLES[2]))
    expect(page.locator(".goal h2")).to_be_visible()
    links = page.locator("link[rel$=preload]").evaluate_all("(all) => all.map(({ href }) => href)")
    ahead = [address.rpartition("/")[2] for address in links]
    assert ahead == ["main.features.puzzles.screen.js", "de.main.features.puzzles.screen.json"]


@pytest.mark.wide
def test_the_check_names_each_stale_file_until_the_next_build(tmp_path):
    frontend = shutil.copytree(ROOT / "frontend", tmp_path / "frontend")
    check = [require_program("node"), ROOT / "scripts/bundle.js", "--check", frontend]
    append_to(frontend / "play/input/tray.css", "html { z-index: 7; }")
    append_to(frontend / "play/input/hint.js", "globalThis.isEdited = true;")
    (frontend / "built/left-over.js").write_text("")
    (frontend / "built/entries/theme.js").unlink()

    found = subprocess.run(check, capture_output=True, text=True)
    assert found.returncode == 1
    named = {line.split()[0].removeprefix("frontend/built/") for line in found.stderr.splitlines()}
    edited = {"entries/game.css", "entries/main.play.input.hint.js", "manifest.json"}
    assert named == {*edited, "left-over.js", "entries/theme.js"}
    refresh_build(tmp_path)
    assert subprocess.run(check).returncode == 0


@pytest.mark.wide
def test_two_builds_conflict_in_a_merge_and_their_mixture_is_not_served(tmp_path, start_server):
    server = start_server(env=copy_source(tmp_path), start=False)
    shutil.copy(ROOT / ".gitattributes", tmp_path)

    def git(*arguments):
        command = [require_program("git"), "-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.run([*command, *arguments], cwd=tmp_path, capture_output=True, text=True).stdout

    git("init", "--initial-branch=start")
    git("add", "frontend", ".gitattributes")
    git("commit", "--message=start")
    for branch, source in (("theirs", "entries/game.css"), ("ours", "entries/page.css")):
        git("switch", "--create", branch, "start")
        append_to(tmp_path / "frontend" / source, "html { z-index: 7; }")
        refresh_build(tmp_path)
        git("commit", "--all", f"--message={branch}")
    git("merge", "theirs")
    assert git("diff", "--name-only", "--diff-filter=U") == "frontend/built/manifest.json\n"

    serve = [server.program, "serve", "--port", str(server.port)]
    refused = subprocess.run(serve, env=server.env, capture_output=True, text=True, timeout=PATIENCE)
    assert refused.returncode == 1
    assert "Run `make bundle`" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert "http://" not in refused.stdout
    refresh_build(tmp_path)
    server.start()
