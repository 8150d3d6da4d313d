"""The soak of the tests, with more players and more restarts."""

import tempfile
from pathlib import Path

from tests.support.soak import soak


def measure():
    with tempfile.TemporaryDirectory() as folder:
        faults, done = soak(Path(folder), seed=2, households=8, restarts=5, seconds_between=15)
    yield "Done in the soak", ", ".join(f"{count:,} {name}" for name, count in done.most_common())
    yield "Faults", "; ".join(faults) or "none"
