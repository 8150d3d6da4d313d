"""Where uploads and exports wait, so that their size costs no memory."""

import os
import tempfile
from contextlib import suppress
from typing import Any

from django.conf import settings

from game.limits import sizes

_UNWRITTEN_BYTES = 2 * 2**20


class ScratchFile(tempfile.SpooledTemporaryFile[bytes]):
    """In the data folder, as /tmp may be memory. It has no name, so a crash leaves nothing behind."""

    def __init__(self) -> None:
        super().__init__(sizes.SMALL_BODY_BYTES, dir=str(settings.DATA_DIR))
        self._unwritten = 0

    def write(self, data: Any) -> int:
        """Linux would save up its writes, and everyone's commits would wait behind them when they came."""
        written = super().write(data)
        self.flush()  # A full disk then shows here, and not in some later read.
        self._unwritten += written
        if self._unwritten > _UNWRITTEN_BYTES and hasattr(os, "posix_fadvise"):
            os.posix_fadvise(self.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)  # Starts the writing.
            self._unwritten = 0
        return written

    def close(self) -> None:
        with suppress(OSError):  # After a failed write it tries that again.
            super().close()
