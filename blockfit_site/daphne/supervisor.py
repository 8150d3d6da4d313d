"""Listens on the port, and keeps the right number of Daphne workers on it."""

import errno
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from blockfit_site import assets
from blockfit_site.greeting import own_address
from game import metrics, problems
from game.store.site.setup_problems import share_problems

logger = logging.getLogger(__name__)

# After a restart every player reconnects at once.
_BACKLOG = 4096
_STOP_SECONDS = 8


def listen(host: str, port: int) -> socket.socket:
    host = host.strip("[]")
    is_ipv6 = ":" in host
    try:
        return socket.create_server(
            (host, port),
            family=socket.AF_INET6 if is_ipv6 else socket.AF_INET,
            backlog=_BACKLOG,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop the program that has it, or choose another with --port."
            ) from error
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. Check --host and --port."
        ) from error


def address_of(listener: socket.socket) -> str:
    """A browser is another player under another host name, so `--host 0.0.0.0` must not change this one."""
    host, port = listener.getsockname()[:2]
    host = own_address(host)
    name = f"[{host}]" if ":" in host else host
    local = f"http://{name}:{port}{settings.PATH_PREFIX}/"
    if settings.PUBLIC_ORIGIN:
        return f"{settings.PUBLIC_ORIGIN}{settings.PATH_PREFIX}/ (through your proxy to {local})"
    return local


def serve(listener: socket.socket, workers: int, answered: threading.Event | None = None) -> None:
    """Until `answered` is set, a worker that fails ends the server: another would fail the same way."""
    if workers == 1:
        from blockfit_site.daphne.worker import run_daphne

        run_daphne(listener)
    elif os.name == "nt":
        raise CommandError("Windows cannot share a port between workers. Use --workers 1.")
    else:
        _supervise(listener, workers, answered)


def _supervise(listener: socket.socket, count: int, answered: threading.Event | None) -> None:
    assets.collect(settings.STATIC_ROOT, settings.STATIC_VERSION)
    stopping = threading.Event()
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop_signal, lambda *_: stopping.set())
    workers = [_start_worker(listener) for _ in range(count)]
    while not stopping.wait(0.5):
        for index, worker in enumerate(workers):
            if worker.poll() is not None:
                if worker.returncode > 0 and answered and not answered.is_set():
                    raise CommandError(
                        f"A worker ended with status {worker.returncode} as it started. "
                        "Start with --workers 1 to be told the cause."
                    )
                logger.warning(
                    "Worker %d ended with status %d; starting another.", worker.pid, worker.returncode
                )
                threading.Thread(target=_tell_owner, daemon=True).start()
                metrics.note_worker_ended(worker.pid)
                workers[index] = _start_worker(listener)
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for worker in workers:
        try:
            worker.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            worker.kill()


def _tell_owner() -> None:
    """On a thread, as the database may be slow and the next worker must not wait."""
    problems.note(problems.Problem.WORKER)
    share_problems()
    connection.close()


def _start_worker(listener: socket.socket) -> "subprocess.Popen[bytes]":
    # The worker watches this pipe, so that it ends even if the supervisor is killed outright.
    command = [sys.executable, "-P", "-m", "blockfit_site.daphne.worker", str(listener.fileno())]
    # It gets the settings that this process has checked, whatever --settings said.
    env = os.environ | {"DJANGO_SETTINGS_MODULE": settings.SETTINGS_MODULE}
    worker = subprocess.Popen(command, env=env, pass_fds=[listener.fileno()], stdin=subprocess.PIPE)
    logger.info("Started worker %d.", worker.pid)
    return worker
