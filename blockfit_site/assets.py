"""Static files, served under a folder named for the hash of them all.

One version in every address means that relative imports need no bundler, everything can be cached
for good, and an upgrade can never mix old and new modules.
"""

import gzip
import hashlib
import posixpath
import re
import shutil
import tempfile
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin

from blockfit_site import catalogues, paths

# Tabs that were open during an upgrade still load their own version's files on demand.
VERSIONS_KEPT = 3
_COMPRESSIBLE = {".js", ".css", ".svg", ".json"}
_STATIC_IMPORT = re.compile(r'^(?:import|export)\b[^;()]*?"(\.[^"]+)";', re.MULTILINE)
_CSS_IMPORT = re.compile(rb'@import "([\w-]+\.css)";')
# rjsmin would take the text of a template inside a template for code, and strip its spaces.
_NESTED_TEMPLATE = re.compile(rb"\$\{(?:[^{}`]|\{[^{}`]*\})*`")


@cache
def sources() -> dict[str, bytes]:
    found = {
        path.relative_to(paths.STATIC).as_posix(): path.read_bytes()
        for path in sorted(paths.STATIC.rglob("*"))
        if path.is_file() and not path.name.endswith(".d.ts")
    }
    htmx = files("django_htmx") / "static" / "django_htmx" / "htmx-2.min.js"
    return {**found, **catalogues.scripts(), "vendor/htmx.min.js": htmx.read_bytes()}


def version(template_folders: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for name, content in sources().items():
        digest.update(f"{name}:{len(content)}:".encode() + content)
    # Browsers keep some pages beside these files for offline use, so the pages are part of the version.
    templates = [path for folder in template_folders for path in sorted(folder.rglob("*.html"))]
    for path in (*templates, *catalogues.files()):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def modules_needed_by(entry: str) -> list[str]:
    """The entry module and all that it imports at once, for preloading without a waterfall."""
    needed = [entry]
    for name in needed:
        for relative in _STATIC_IMPORT.findall(sources()[name].decode()):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in needed:
                needed.append(imported)
    return needed


def collect(root: Path, version: str, *, minify: bool = True) -> None:
    """Writes this version, minified and gzipped, into `root`, and drops the oldest ones."""
    target = root / version
    if not target.is_dir():
        root.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
            draft = Path(scratch) / "static"
            for name, content in sources().items():
                _write(draft / name, _minified(name) if minify else content)
            try:
                draft.rename(target)
            except OSError:
                if not target.is_dir():  # Otherwise another process got there first.
                    raise
    target.touch()
    for old in sorted(root.iterdir(), key=lambda folder: folder.stat().st_mtime)[:-VERSIONS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)


def _with_imports_inlined(name: str) -> bytes:
    folder = posixpath.dirname(name)
    return _CSS_IMPORT.sub(
        lambda found: _with_imports_inlined(f"{folder}/{found[1].decode()}"), sources()[name]
    )


def _minified(name: str) -> bytes:
    content = sources()[name]
    if name.endswith(".css"):
        content = cssmin(_with_imports_inlined(name))
    elif name.endswith(".js") and not name.endswith(".min.js") and not _NESTED_TEMPLATE.search(content):
        content = jsmin(content)
    return content


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if path.suffix in _COMPRESSIBLE:
        path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(content, mtime=0))
