"""Prometheus metrics. They cost nothing until `start`, and add up across a server's workers."""

import os
import shutil
from pathlib import Path

_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


class Metrics:
    def __init__(self) -> None:
        # The library chooses shared files over memory as it is imported, so that waits for the folder.
        from prometheus_client import Counter, Gauge, Histogram

        self.commands = Counter("blockfit_commands", "Commands accepted and committed.")
        self.refusals = Counter("blockfit_refusals", "Messages refused.", ["code"])
        self.commits = Histogram("blockfit_commit_seconds", "Time to judge and commit one batch.")
        self.session_loads = Counter("blockfit_session_loads", "Sessions not found in memory.", ["source"])
        self.relayed_pushes = Counter("blockfit_relayed_pushes", "Pushes decoded from other workers.")
        self.sockets = Gauge("blockfit_sockets", "Open websockets.", multiprocess_mode="livesum")
        self.workers = Gauge("blockfit_workers", "Running workers.", multiprocess_mode="livesum")
        self.workers.set(1)


current: Metrics | None = None


def prepare(folder: Path) -> None:
    """Call it once in the process that starts the workers."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    os.environ[_FOLDER_VARIABLE] = str(folder)


def start() -> None:
    """Call it once in each worker."""
    global current
    current = Metrics()


def note_worker_ended(pid: int) -> None:
    if _FOLDER_VARIABLE in os.environ:
        from prometheus_client import multiprocess

        multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


def report() -> bytes:
    from prometheus_client import CollectorRegistry, generate_latest, multiprocess

    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
