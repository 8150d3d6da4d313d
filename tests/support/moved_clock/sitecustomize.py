"""On a server's PYTHONPATH, this moves the clock of each of its processes by the milliseconds in a file.

It also makes the seeds that the server draws a fixed series, through workers and restarts.
"""

import os
import random
import secrets
from pathlib import Path

from game import clock

_real_now, _offset = clock.now, Path(os.environ["MOVED_CLOCK_FILE"])
clock.now = lambda: _real_now() + int(_offset.read_text())


def _next_seed(bits):
    with _offset.with_name("seeds-drawn").open("ab", buffering=0) as tally:
        tally.write(b".")
        return random.Random(tally.tell()).getrandbits(bits)


secrets.randbits = _next_seed
