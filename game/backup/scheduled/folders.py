"""Where backups may go, and how much room they must leave there."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from django.conf import settings

SPARE_BYTES = 128 * 2**20
"""Left free for play."""
LONGEST_PATH = 500

CAUSES = ("no room", "unwritable", "served", "unreadable", "broken")
NO_ROOM, UNWRITABLE, SERVED, UNREADABLE, BROKEN = CAUSES
_WEB_ROOTS = ("/var/www", "/srv/www", "/srv/http", "/usr/share/nginx", "/usr/share/caddy")
_WEB_ROOT_NAMES = {"public_html", "htdocs", "wwwroot"}


class BackupFailed(Exception):
    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause, self.detail = cause, detail


def this_host() -> str:
    """It goes with the data folder, since a container's name changes at each upgrade."""
    return hashlib.sha256(f"backups {settings.SECRET_KEY}".encode()).hexdigest()[:16]


def path_of(folder: str) -> Path:
    return Path(folder) if folder else Path(settings.DATA_DIR, "backups")


def usable_folder(folder: str, *, may_create: bool = False) -> Path:
    """Raises BackupFailed. A chosen folder that has gone is not made again: its disk may be unplugged."""
    path = path_of(folder)
    try:
        if _is_served(path.resolve()):
            raise BackupFailed(SERVED)
        if may_create or not folder:
            path.mkdir(mode=0o700, exist_ok=True)
        next(path.iterdir(), None)
        require_room(path)
        tempfile.TemporaryFile(dir=path).close()
    except (OSError, RuntimeError) as error:  # The latter for a loop of links.
        raise BackupFailed(UNWRITABLE, getattr(error, "strerror", None) or str(error)) from None
    return path


def require_room(path: Path, size: int = 0) -> None:
    if shutil.disk_usage(path).free < SPARE_BYTES + size:
        raise BackupFailed(NO_ROOM)


def _is_served(path: Path) -> bool:
    roots: list[Path | str] = [settings.STATIC_ROOT, *_static_sources(), *_WEB_ROOTS]
    is_in_root = any(path.is_relative_to(Path(root).resolve()) for root in roots)
    return is_in_root or not _WEB_ROOT_NAMES.isdisjoint(path.parts)


def _static_sources() -> list[Path]:
    """Files there are published at each start. They lie inside a package, or beside it in a checkout."""
    packages = Path(__file__).resolve().parents[3]
    return [packages / "frontend", packages / "blockfit_site"]
