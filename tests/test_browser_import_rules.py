"""The browser's import rules can fail: each case is one module in a scratch project, linted in one run."""

import re
import shutil
import subprocess

import pytest

from tests.support.editions import ROOT
from tests.support.programs import require_program

FORBIDDEN_IMPORTS = {
    "rules/": ["../sync/b.js", "../text/gettext.js", "./../sync/b.js", "/static/b.js", "https://b.test/b.js"],
    "text/": ["../rules/b.js", "../ui/b.js"],
    "new-folder/": ["../ui/b.js"],
    "sync/": ["../ui/b.js", "../coach/b.js", "../main.js", "../rules/../ui/b.js", "package"],
    "sync/deeper/": ["../../ui/b.js"],
    "coach/": ["../sync/b.js"],
    "ui/": ["../main.js", "../new-entry.js", "./start.js", "./input/b.js"],
    "ui/start.js": ["../main.js"],
    "ui/board/": ["../game.js", "../site.js", "../input/b.js", "../../sync/b.js", "../../coach/b.js"],
    "ui/input/": ["../../main.js", "../start.js", "../status/b.js"],
    "ui/status/": ["../input/b.js"],
    "ui/panels/": ["../../page.js", "../start.js", "../together/extras.js"],
    "ui/review/": ["../../review.js", "../together/b.js"],
    "ui/together/": ["../../race.js", "../panels/b.js"],
    "": ["./main.js", "../outside.js"],
    "service-worker.js": ["./sync/b.js"],
    "theme.js": ["./ui/b.js"],
}
ALLOWED_IMPORTS = {
    "rules/": ["./b.js"],
    "sync/": ["./b.js", "../rules/b.js", "../text/gettext.js"],
    "coach/": ["../rules/b.js", "../text/gettext.js"],
    "ui/": ["./b.js", "../sync/b.js", "../text/gettext.js"],
    "ui/board/": ["../dom.js", "../../rules/b.js", "../../text/gettext.js"],
    "ui/input/": ["./b.js", "../game.js", "../board/b.js", "../../coach/b.js"],
    "ui/panels/": ["../together/feed.js"],
    "": ["./ui/start.js", "./ui/review/b.js", "./sync/b.js", "./text/gettext.js"],
}


def imports(table):
    return [(place, f'import "{target}";') for place, targets in table.items() for target in targets]


WRONG_IMPORTS = [
    *imports(FORBIDDEN_IMPORTS),
    ("sync/", 'await import("../coach/b.js");'),
    ("coach/", 'export { b } from "../sync/b.js";'),
]
WRONG_GLOBALS = [
    ("rules/", "document.title = 1;"),
    ("text/", "document.title = 1;"),
    ("coach/", "document.title = 1;"),
    ("coach/", "self.document.title = 1;"),
    ("sync/", "window.scrollTo(0, 0);"),
    ("sync/", "globalThis.document.title = 1;"),
    ("sync/", "localStorage.clear();"),
]
ALLOWED = [*imports(ALLOWED_IMPORTS), ("ui/", "document.title = 1;"), ("", "document.title = 1;")]


@pytest.fixture(scope="module")
def broken_rules(tmp_path_factory):
    """For each case, the names of the rules that it breaks."""
    biome = ROOT / "node_modules/@biomejs/biome/bin/biome"
    node = require_program("node")
    if not biome.exists():
        pytest.skip("Biome is missing; `make lint` installs it with the Debian package npm")
    folder = tmp_path_factory.mktemp("browser")
    shutil.copy(ROOT / "biome.json", folder)
    paths = {}
    for number, (place, line) in enumerate(WRONG_IMPORTS + WRONG_GLOBALS + ALLOWED):
        paths[place, line] = f"frontend/static/{place}" + ("" if place.endswith(".js") else f"{number}.js")
        module = folder / paths[place, line]
        module.parent.mkdir(parents=True, exist_ok=True)
        module.write_text(line)
    command = [node, biome, "lint", "--reporter=github", "--max-diagnostics=none"]
    report = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    errors = re.findall(r"^::error title=lint/\w+/(\w+),file=([^,]+),", report, re.MULTILINE)
    return {case: [rule for rule, file in errors if file.endswith(path)] for case, path in paths.items()}


@pytest.mark.parametrize("case", WRONG_IMPORTS, ids=" ".join)
def test_an_import_from_outside_a_modules_layer_fails(broken_rules, case):
    assert broken_rules[case] == ["noRestrictedImports"]


@pytest.mark.parametrize("case", WRONG_GLOBALS, ids=" ".join)
def test_touching_the_page_from_below_ui_fails(broken_rules, case):
    assert broken_rules[case] == ["noRestrictedGlobals"]


@pytest.mark.parametrize("case", ALLOWED, ids=" ".join)
def test_a_module_that_keeps_to_its_layer_passes(broken_rules, case):
    assert broken_rules[case] == []
