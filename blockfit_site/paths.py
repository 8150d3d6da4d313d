"""Where the pages and seeds are: inside the package when installed, beside it in a checkout."""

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
