"""The languages on offer: each .po file, as Django and the browser read it, with no gettext program."""

from functools import cache
from pathlib import Path

from django.utils.translation import to_language, to_locale

from blockfit_site.catalogues.browser import SCRIPT_FOLDER
from blockfit_site.catalogues.compiled import Compiled, compiled, write_whole
from blockfit_site.catalogues.po_files import files, read

__all__ = ["SCRIPT_FOLDER", "files", "read"]


@cache
def _by_language() -> dict[str, Compiled]:
    return {to_language(path.stem): compiled(path) for path in files()}


def languages() -> list[tuple[str, str]]:
    """Each language's code, and its name in itself."""
    return [("en", "English"), *((code, each.name) for code, each in _by_language().items())]


def right_to_left() -> list[str]:
    return [code.partition("-")[0] for code, each in _by_language().items() if each.is_right_to_left]


def compile_into(folder: Path) -> None:
    for language, each in _by_language().items():
        target = folder / to_locale(language) / "LC_MESSAGES" / "django.mo"
        if not target.exists() or target.read_bytes() != each.mo:
            write_whole(target, each.mo)


def script_names() -> dict[str, list[str]]:
    """Each language's static files."""
    return {language: [*each.scripts] for language, each in _by_language().items()}


def scripts() -> dict[str, bytes]:
    return {name: text for each in _by_language().values() for name, text in each.scripts.items()}
