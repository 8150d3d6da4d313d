"""`make quick`, `test`, `lint`, `format` and `bundle`. Every part runs, even after a failure."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from scripts.install import install_node_packages, install_programs
from scripts.programs import advice_for, find_program, is_ci
from scripts.uv import TOOLS

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Part:
    name: str
    command: list[str]
    needs: tuple[str, ...] = ()
    """Programs without which it cannot run."""
    partly_needs: tuple[tuple[str, str], ...] = ()
    """Programs without which some of its tests skip, each with a name for those tests."""


NODE_TOOLS = ("node", "npm")
BIOME = ["node", "node_modules/@biomejs/biome/bin/biome", "check"]
TSC = ["node", "node_modules/typescript/bin/tsc"]
# With a worker for each core in each, the cores stay busy while some tests wait.
PARTS_AT_ONCE = 2
PYTEST = ["pytest", "--quiet", "--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"]
DATABASES = (("initdb", "those on PostgreSQL"), ("redis-server", "those on Redis"))
PROXIES = (
    ("nginx", "those through nginx"),
    ("caddy", "those through Caddy"),
    ("traefik", "those through Traefik"),
)
JS_TESTS = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("tests/**/*.test.js"))
WORKFLOWS = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob(".github/workflows/*.yml"))
QUICK_FOLDERS = ["tests/quick", "tests/rules", "tests/store"]
SLOW_JS_FOLDERS = ("coach", "compatibility", "puzzles")
NODE_TEST = ["node", "--test", "--test-reporter=spec", f"--test-concurrency={os.cpu_count()}"]
BUNDLER = ["node", "scripts/bundle.js"]

BUNDLE = [Part("Bundling", BUNDLER, NODE_TOOLS)]
FORMAT = [
    Part("Python fixes", ["ruff", "check", "--fix-only"]),
    Part("Python format", ["ruff", "format"]),
    Part("JavaScript and CSS format", [*BIOME, "--write"], NODE_TOOLS),
]
PYTHON_TYPES = Part("Python types", ["mypy"])
FAST_LINT = [
    Part("Python lint", ["ruff", "check"]),
    Part("Python format", ["ruff", "format", "--check"]),
    Part("Python import rules", ["lint-imports", "--no-logo"]),
    Part("Text for players", [sys.executable, "-m", "scripts.messages", "--check"]),
    Part("JavaScript and CSS lint, format and import rules", [*BIOME, "--error-on-warnings"], NODE_TOOLS),
    Part("JavaScript types", TSC, NODE_TOOLS),
    Part("JavaScript types in scripts", [*TSC, "--project", "scripts"], NODE_TOOLS),
    Part("Features that the oldest browsers have", ["node", "scripts/compatibility/check.js"], NODE_TOOLS),
    # Ahead of the tests, which build afresh.
    Part("Built files are current", [*BUNDLER, "--check"], NODE_TOOLS),
]
WORKFLOW_LINT = Part("GitHub workflows", ["actionlint", *WORKFLOWS], ("actionlint",))
# The longest come first, so that the short ones fill the cores at the end.
TESTS = [
    # A process of their own: async tests fail in one where Playwright has run.
    Part("Browser tests", [*PYTEST, "tests/browser"], ("chromium",), DATABASES + PROXIES),
    Part(
        "Python tests",
        [*PYTEST, "--ignore=tests/browser", "--ignore=tests/engines"],
        partly_needs=(
            *DATABASES,
            ("node", "those that run JavaScript"),
            ("git", "installing from git"),
            ("pgbouncer", "those through PgBouncer"),
        ),
    ),
    # Django takes one database for a process, so the quick tests run again.
    Part(
        "In-process tests on PostgreSQL and Redis",
        [*PYTEST, "--backend=postgres", "tests/quick"],
        tuple(dict(DATABASES)),
    ),
    # With no workers, so that each browser starts once.
    Part(
        "Firefox tests", ["pytest", "--quiet", "tests/engines", "-k", "firefox"], ("firefox", "geckodriver")
    ),
    Part(
        "WebKit tests",
        ["pytest", "--quiet", "tests/engines", "-k", "webkit"],
        ("WebKitWebDriver", "xvfb-run", "xauth"),
    ),
]
JAVASCRIPT_TESTS = Part("JavaScript tests", [*NODE_TEST, *JS_TESTS], NODE_TOOLS)
QUICK = [
    Part(
        "Quick JavaScript tests",
        [*NODE_TEST, *(path for path in JS_TESTS if Path(path).parent.name not in SLOW_JS_FOLDERS)],
        ("node",),
    ),
    Part("Quick Python tests", [*PYTEST, "-m", "not slow", *QUICK_FOLDERS]),
]


def in_turn(parts: list[Part]) -> list[list[Part]]:
    return [[part] for part in parts]


# Each is a list of stages. The parts of one stage run side by side.
TARGETS = {
    "quick": in_turn(QUICK),
    "bundle": in_turn(BUNDLE),
    "format": in_turn(FORMAT + BUNDLE),
    "lint": [[PYTHON_TYPES, *FAST_LINT]],
    "test": [[*FAST_LINT, WORKFLOW_LINT], [*TESTS, PYTHON_TYPES, JAVASCRIPT_TESTS]],
}


def run_part(part: Part, env: dict[str, str], *, is_alone: bool) -> list[tuple[str, str]]:
    """Returns its lines of the summary, each a verdict and a subject."""
    if missing := [name for name in part.needs if not find_program(name)]:
        return [("skipped", f"{part.name}: {advice_for(name)}") for name in missing]
    heading, began = f"\n== {part.name}\n", time.monotonic()
    program, *arguments = part.command
    run = partial(subprocess.run, [find_program(program) or program, *arguments], cwd=ROOT, env=env)
    if is_alone:
        print(heading, end="", flush=True)
        status = run().returncode
    else:
        result = run(stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
        print(heading + result.stdout, end="", flush=True)
        status = result.returncode
    return [("FAILED" if status else "passed", f"{part.name} ({time.monotonic() - began:.0f} s)")] + [
        ("skipped", f"{part.name}, {tests}: {advice_for(name)}")
        for name, tests in part.partly_needs
        if not find_program(name)
    ]


def run_stage(parts: list[Part], env: dict[str, str]) -> list[tuple[str, str]]:
    with ThreadPoolExecutor(PARTS_AT_ONCE) as pool:
        summaries = pool.map(partial(run_part, env=env, is_alone=len(parts) == 1), parts)
        return [line for summary in summaries for line in summary]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    stages = TARGETS[parser.parse_args().target]
    parts = [part for stage in stages for part in stage]
    install_programs(name for part in parts for name in (*part.needs, *dict(part.partly_needs)))
    summary = [] if install_node_packages(ROOT) else [("FAILED", "Installing the npm packages")]
    # mypy loads Django's settings, which would otherwise write to the developer's own data folder.
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as shared:
        env = os.environ | {"BLOCKFIT_DATA_DIR": data, "PYTHON": sys.executable, "TEST_SHARED_FOLDER": shared}
        # Every worker and server would otherwise compile every library afresh.
        if env.pop("PYTHONDONTWRITEBYTECODE", None):
            env["PYTHONPYCACHEPREFIX"] = str(TOOLS / "bytecode")
        summary += [line for stage in stages for line in run_stage(stage, env)]
    print("\n== Summary")
    for verdict, subject in summary:
        print(f"{verdict:8}{subject}")
    verdicts = {verdict for verdict, _ in summary}
    if "skipped" in verdicts and is_ci():
        print("Nothing may be skipped when CI=true.")
        return 1
    return int("FAILED" in verdicts)


if __name__ == "__main__":
    sys.exit(main())
