"""The process's limit of open files, of which every connection takes one."""

import logging
import sys
from contextlib import suppress
from typing import Any

from twisted.logger import globalLogPublisher

from blockfit_site.logs import warn_now_and_then

logger = logging.getLogger(__name__)

# macOS reports no hard limit, but refuses the first of these.
_WANTED = (1_048_576, 10_240)
# For the database, static files and uploads, so that those who are connected can play on.
_KEPT_BACK = 128

_limit = sys.maxsize


def raise_limit() -> None:
    global _limit
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            break
    _limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    globalLogPublisher.addObserver(_notice_failed_accepts)  # type: ignore[arg-type]


def has_room_for(descriptor: int) -> bool:
    """A new file gets the lowest free number, so its number tells how many are open."""
    if descriptor < _limit - min(_KEPT_BACK, _limit // 4):
        return True
    _warn()
    return False


def _notice_failed_accepts(event: dict[str, Any]) -> None:
    if str(event.get("log_format")).startswith("EMFILE"):
        _warn()


def _warn() -> None:
    warn_now_and_then(
        logger,
        "New visitors are turned away, as this process is out of files: it may open %d. Raise the hard limit "
        "(ulimit -Hn, LimitNOFILE in systemd, --ulimit nofile in Docker), or add workers.",
        _limit,
    )
