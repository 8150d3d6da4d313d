"""Runs `blockfit` in a fork of a process that has loaded the libraries, and nothing of the project's."""

import gc
import io
import multiprocessing
import os
import subprocess
import sys

# None of them may read Django's settings or install Twisted's reactor.
_LIBRARIES = [
    "PIL.ImageDraw",
    "autobahn.twisted.websocket",
    "babel.messages.mofile",
    "babel.messages.pofile",
    "channels.generic.websocket",
    "django.core.handlers.asgi",
    "django.core.management.commands.migrate",
    "django.db.migrations.executor",
    "django.shortcuts",
    "django.template.defaulttags",
    "django.views.generic",
    "environ",
    "ifaddr",
    "ijson",
    "importlib.metadata",
    "msgspec",
    "prometheus_client",
    "psycopg",
    "psycopg_pool",
    "redis.asyncio",
    "segno",
    "servestatic",
    "twisted.internet.asyncioreactor",
    "twisted.internet.endpoints",
    "twisted.web.http",
    "xlsxwriter",
]


class ForkedCommand:
    """Answers to the part of `subprocess.Popen` that the tests use."""

    def __init__(self, argv, env, folder, log_path, error_path=None):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_LIBRARIES)
        outputs = (log_path, error_path or log_path)
        self._child = context.Process(target=_run, args=(argv, env, folder, outputs), daemon=True)
        self._child.start()
        self.args, self.pid = argv, self._child.pid
        self.terminate, self.kill = self._child.terminate, self._child.kill

    def poll(self):
        return self._child.exitcode

    returncode = property(poll)

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._child.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode


def _run(argv, env, folder, outputs):
    gc.freeze()  # A look by the collector would copy every shared page.
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    for number, path in enumerate(outputs, 1):
        with path.open("ab") as output:
            os.dup2(output.fileno(), number)
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(io.FileIO(number, "w"), write_through=True) for number in (1, 2)
    )
    sys.argv, sys.dont_write_bytecode, sys.pycache_prefix = argv, False, env.get("PYTHONPYCACHEPREFIX")

    if "MOVED_CLOCK_FILE" in env:
        import tests.support.moved_clock.sitecustomize  # noqa: F401

    from django.conf import settings

    from blockfit_site.cli import main

    assert not settings.configured and "twisted.internet.reactor" not in sys.modules
    main()
