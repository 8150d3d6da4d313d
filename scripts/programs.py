"""Finds the programs that the checks need besides Python."""

import os
import shutil
from pathlib import Path

from scripts.uv import TOOLS

DEBIAN_PACKAGES = {
    "caddy": "caddy",
    "chromium": "chromium-headless-shell",
    "firefox": "firefox-esr",
    "git": "git",
    "initdb": "postgresql",
    "nginx": "nginx",
    "node": "nodejs",
    "npm": "npm",
    "pgbouncer": "pgbouncer",
    "redis-server": "redis-server",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xauth": "xauth",
    "xvfb-run": "xvfb",
}
# Debian has none of these. Each goes into a folder of its own name in .tools/.
CONDA_PACKAGES = {"actionlint": "actionlint", "geckodriver": "geckodriver", "traefik": "traefik>=3,<4"}
_CHROMIUM_NAMES = (
    # The same engine without the windows and profiles that take a third of a full browser's test time.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_program(name: str) -> str | None:
    candidates = [*_CHROMIUM_NAMES] if name == "chromium" else [name]
    if name == "firefox":
        candidates.insert(0, "firefox-esr")
    if name == "initdb":
        # Debian keeps PostgreSQL's server programs off the PATH, in a folder for each version.
        installed = Path("/usr/lib/postgresql").glob("[0-9]*/bin/initdb")
        candidates += map(str, sorted(installed, key=lambda path: -float(path.parts[-3])))
    if name in ("nginx", "pgbouncer"):
        candidates.append(f"/usr/sbin/{name}")  # Only root has that folder on its PATH.
    if name in CONDA_PACKAGES:
        candidates.append(str(TOOLS / name / "bin" / name))
    return next(filter(None, map(shutil.which, candidates)), None)


def advice_for(name: str) -> str:
    if name in CONDA_PACKAGES:
        return f"{name} is missing; put it on the PATH, or install micromamba so that `make test` fetches it"
    return f"{name} is missing; the Debian package {DEBIAN_PACKAGES[name]} provides it"


def is_ci() -> bool:
    """Whether a missing program is a failure instead of a reason to skip."""
    return os.environ.get("CI", "").lower() in ("true", "1")
