"""The worker processes of a `serve --workers N`."""

import os
import re
import signal
from contextlib import contextmanager, suppress
from pathlib import Path


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    # In a container there may be no one to collect an orphan that has ended.
    # Its sockets stay open until the last of its threads has gone.
    with suppress(OSError):
        status = Path(f"/proc/{pid}/status").read_text()
        return "State:\tZ" not in status or "Threads:\t1\n" not in status
    return True


def workers_of(server):
    """The ids of those now running, oldest first."""
    return [pid for pid in map(int, re.findall(r"Started worker (\d+)", server.log)) if is_alive(pid)]


@contextmanager
def only_worker(server, chosen):
    """Pauses the others, so that new connections reach the chosen one."""
    others = [pid for pid in workers_of(server) if pid != chosen]
    for pid in others:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in others:
            os.kill(pid, signal.SIGCONT)
