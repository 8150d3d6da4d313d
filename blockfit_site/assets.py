"""Static files, served under a folder named for the hash of them all.

One version in every address means that everything can be cached for good, and that an upgrade can
never mix old and new modules.
"""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

import deflate

from blockfit_site import bundles, catalogues, paths

# Tabs that were open during an upgrade still load their own version's files on demand.
VERSIONS_KEPT = 3
_COMPRESSIBLE = {".js", ".css", ".svg", ".json"}
_NEEDS_SERVER = "engine/habits/worker.js"
_HTMX = "vendor/htmx.min.js"
_VERSION = re.compile(r"[0-9a-f]{10}(-debug)?")


@cache
def sources() -> dict[str, bytes]:
    htmx = files("django_htmx") / "static" / "django_htmx" / "htmx-2.min.js"
    written = {
        name: path.read_bytes()
        for name in paths.names_in(paths.STATIC)
        if not (name.startswith("built/") or name.endswith(".d.ts"))
        and (path := paths.STATIC / name).is_file()
    }
    return {**written, **catalogues.scripts(), _HTMX: htmx.read_bytes()}


def names_for_offline_copy() -> list[str]:
    """All that a page can load, except for the catalogues and what is of no use offline."""
    others = (name for name in sources() if not name.startswith(catalogues.SCRIPT_FOLDER))
    return [
        *(name for name in bundles.files() if name != _NEEDS_SERVER),
        _HTMX,
        *(name for name in others if not name.endswith((".js", ".css", ".json"))),
    ]


def names_for_race() -> list[str]:
    """What a racer's game page loads at once."""
    racing = bundles.on_game_page()["features/race/racing.js"]
    return [*racing.imports, "entries/game.css", racing.name, "features/race/game-page.css"]


def version(template_folders: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for name, content in (*sources().items(), *bundles.files().items()):
        digest.update(f"{name}:{len(content)}:".encode() + content)
    # Browsers keep some pages beside these files for offline use, so what is in them is part of the version.
    templates = [path for folder in template_folders for path in sorted(folder.rglob("*.html"))]
    seeds = sorted([*paths.PUZZLES.glob("*.json"), *paths.ADVENTURE.glob("*/*.[tT][xX][tT]")])
    for path in (*templates, *catalogues.files(), *seeds):
        digest.update(path.name.encode())
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def collect(root: Path, version: str, *, bundled: bool = True) -> None:
    """Writes this version, with gzipped copies, into `root`, and drops the oldest ones."""
    if bundled:
        bundles.require_one_build()
    target = root / version
    if not target.is_dir():
        root.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
            draft = Path(scratch) / "static"
            for name, content in (sources() | bundles.files() if bundled else sources()).items():
                _write(draft / name, content)
            try:
                draft.rename(target)
            except OSError:
                if not target.is_dir():  # Otherwise another process got there first.
                    raise
    target.touch()
    # The data folder may be one that the host uses too.
    ours = [each for each in root.iterdir() if _VERSION.fullmatch(each.name) and (each / _HTMX).exists()]
    for old in sorted(ours, key=lambda folder: folder.stat().st_mtime)[:-VERSIONS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if path.suffix in _COMPRESSIBLE:
        # libdeflate's gzip is 3% smaller than zlib's best.
        path.with_name(f"{path.name}.gz").write_bytes(deflate.gzip_compress(content, compresslevel=10))
