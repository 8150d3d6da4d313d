"""What `make bundle` built, as its manifest describes it."""

import hashlib
from functools import cache

import msgspec
from django.core.exceptions import ImproperlyConfigured

from blockfit_site import paths

_MANIFEST = paths.BUILT / "manifest.json"
_ADVICE = f"the files in {paths.BUILT} are not one whole build, as after a merge. Run `make bundle`."


class Module(msgspec.Struct, frozen=True):
    name: str
    """An entry's first bundle has the entry's name, and is served in its place."""
    entry: str
    sources: list[str]
    imports: list[str]
    """All that it cannot run without, directly or not."""


class Manifest(msgspec.Struct, frozen=True):
    digest: str
    modules: list[Module]


@cache
def manifest() -> Manifest:
    try:
        return msgspec.json.decode(_MANIFEST.read_bytes(), type=Manifest)
    except (FileNotFoundError, msgspec.DecodeError) as error:
        raise ImproperlyConfigured(_ADVICE) from error


@cache
def files() -> dict[str, bytes]:
    found = (path for ending in ("js", "css") for path in paths.BUILT.rglob(f"[!.]*.{ending}"))
    return dict(sorted((path.relative_to(paths.BUILT).as_posix(), path.read_bytes()) for path in found))


def require_one_build() -> None:
    """Bundles import each other's code by minified names, so those of two builds break a page."""
    whole = b"".join(b"%s\0%s\0" % (name.encode(), content) for name, content in files().items())
    if hashlib.sha256(whole).hexdigest() != manifest().digest:
        raise ImproperlyConfigured(_ADVICE)


def on_game_page() -> dict[str, Module]:
    """By each source, the bundle from which the game page takes it."""
    modules = (each for each in manifest().modules if each.entry == "entries/main.js")
    return {source: module for module in modules for source in module.sources}
