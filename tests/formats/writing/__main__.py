"""Writes the newest format's files by using a real site: `uv run python -m tests.formats.writing`.

For a new format, raise `NEWEST` in `checks.py`, and add its data to `story.py` and `browsing.py`.
"""

import os
import tempfile
from pathlib import Path

import django

from scripts.bundling import refresh_build
from tests.support.environment import is_setting

with tempfile.TemporaryDirectory(prefix="blockfit-formats-") as scratch:
    refresh_build()
    for name in filter(is_setting, list(os.environ)):
        del os.environ[name]
    os.environ.update(BLOCKFIT_DATA_DIR=f"{scratch}/unused", DJANGO_SETTINGS_MODULE="blockfit_site.settings")
    django.setup()

    from tests.formats.writing.files import write_newest  # It needs Django to be set up first.

    print(f"Wrote {write_newest(Path(scratch))}")
