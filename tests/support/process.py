"""A child process that listens on a loopback port, and never outlives the tests."""

import contextlib
import functools
import os
import random
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

HOST = "127.0.0.1"
# Generous, since it only matters when something is broken.
PATIENCE = 60


def wait_until(condition, what="the condition", timeout=PATIENCE):
    """Polls until `condition()` is truthy, and returns it."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}.")
        time.sleep(0.02)
    return result


@functools.cache
def _unused_ports():
    # Below the range of outgoing connections, which could take a port while its server restarts.
    # Each xdist worker has its own share.
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(12_000 + worker, 32_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
    return iter(random.SystemRandom().sample(ports, len(ports)))


def free_port():
    for port in _unused_ports():
        with contextlib.suppress(OSError), socket.socket() as probe:
            probe.bind((HOST, port))
            return port
    raise OSError("No loopback port is free.")


@functools.cache
def _reaper():
    command = [sys.executable, "-I", Path(__file__).with_name("reaper.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True)


class Service:
    """Subclasses give `launch()` and `is_ready()`. As a context manager it starts, then closes."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log_path = self.folder / "output.log"
        self.port = free_port()
        self.process = None

    @property
    def pid(self):
        return self.process.pid

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def log(self):
        """All that it has printed, across restarts."""
        return self.log_path.read_text(errors="replace") if self.log_path.exists() else ""

    def spawn(self, command, **options):
        with self.log_path.open("ab") as log:
            process = subprocess.Popen(
                [str(part) for part in command],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )
        self.adopt(process)

    def adopt(self, process):
        self.process = process
        _reaper().stdin.write(b"%d\n" % self.pid)

    def start(self):
        if self.running:
            return self
        self.kill()
        self.launch()
        try:
            wait_until(lambda: not self.running or self.is_ready(), f"{type(self).__name__} to answer")
            if not self.running:
                raise RuntimeError(f"{type(self).__name__} ended with status {self.process.returncode}.")
        except BaseException as error:
            error.add_note(self.log)
            self.kill()
            raise
        return self

    def stop(self):
        """Asks it to end, and returns its exit status."""
        try:
            if self.running:
                self.process.send_signal(self.stop_signal)
            return self.process.wait(PATIENCE) if self.process else None
        finally:
            self.kill()

    def kill(self):
        """Ends it and its process group at once, as a crash would."""
        if self.process is None:
            return
        if os.name != "nt":
            # macOS answers PermissionError for a group that holds only zombies.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        self.process.kill()  # Windows has no groups, and a fork may not have made its own yet.
        self.process.wait()
        _reaper().stdin.write(b"%d\n" % -self.pid)
        self.process = None

    def restart(self):
        """Comes back on the same port with the same files."""
        self.stop()
        return self.start()

    def close(self):
        self.kill()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *error):
        self.close()
