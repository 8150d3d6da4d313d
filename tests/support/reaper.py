"""Kills what a test process leaves running, even if that process is killed outright.

It reads a line for each child: its id when it starts, and the negative once it has ended.
"""

import contextlib
import os
import signal
import sys

if __name__ == "__main__":
    running = set()
    for pid in map(int, sys.stdin):
        if pid > 0:
            running.add(pid)
        else:
            running.discard(-pid)
    for pid in running:
        with contextlib.suppress(ProcessLookupError):
            if os.name == "nt":
                os.kill(pid, signal.SIGTERM)
            else:
                os.killpg(pid, signal.SIGKILL)
