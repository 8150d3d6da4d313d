"""Where the pages and seeds are: inside the package when installed, beside it in a checkout."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "frontend").is_dir() else _PACKAGE.parent

TEMPLATES = sorted((_PACKAGE.parent / "game").glob("**/templates"))
STATIC = _ROOT / "frontend"
BUILT = _ROOT / "frontend" / "built"
EDITIONS = _ROOT / "seeds" / "editions"
PUZZLES = _ROOT / "seeds" / "puzzles"
ADVENTURE = _ROOT / "seeds" / "adventure"

_GAME_PACKAGE = _PACKAGE.parent / "game"
PACKAGES = (_PACKAGE, _GAME_PACKAGE)
CATALOGUES = _GAME_PACKAGE / "locale"


def names_in(folder: Path) -> list[str]:
    """Of every file below it, sorted. Each start lists thousands, and `rglob` is several times slower."""
    found = (
        f"{parent}/{name}"[len(str(folder)) + 1 :] for parent, _, names in os.walk(folder) for name in names
    )
    return sorted(name.replace(os.sep, "/") for name in found)
