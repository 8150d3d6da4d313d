"""On a server's PYTHONPATH, this moves the clock of each of its processes by the milliseconds in a file."""

import os
from pathlib import Path

from game import clock

_real_now, _offset = clock.now, Path(os.environ["MOVED_CLOCK_FILE"])
clock.now = lambda: _real_now() + int(_offset.read_text())
