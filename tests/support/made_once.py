"""What is slow to make and the same for every test is made once in a run, by whichever worker needs it."""

import contextlib
import functools
import os
import tempfile
from pathlib import Path

SHARED_FOLDER = "TEST_SHARED_FOLDER"
"""Names the run's folder to its workers."""


@functools.cache
def _own_folder():
    return tempfile.TemporaryDirectory(prefix="blockfit-shared-")


def shared_folder():
    return Path(os.environ.get(SHARED_FOLDER) or _own_folder().name)


def made_once(name, fill):
    """Returns a folder that `fill(folder)` has filled. Nothing may change it afterwards."""
    folder = shared_folder() / name
    with folder.with_suffix(".lock").open("w") as lock:
        with contextlib.suppress(ImportError):  # On Windows two workers may both make it.
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            draft = Path(tempfile.mkdtemp(dir=folder.parent))
            fill(draft)
            with contextlib.suppress(FileExistsError):
                draft.rename(folder)
    return folder
