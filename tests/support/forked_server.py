import functools
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from django.conf import settings

from blockfit_site import assets
from tests.support.forking import ForkedCommand
from tests.support.made_once import made_once
from tests.support.process import PATIENCE
from tests.support.server import INSTALLED_PROGRAM, Server

MOVED_CLOCK = str(Path(__file__).with_name("moved_clock"))


@functools.cache
def _static_files():
    """A copy among this process's own temporary files, as a hard link cannot lead to another disk."""
    made = made_once("static", lambda folder: assets.collect(folder, settings.STATIC_VERSION))
    own = tempfile.TemporaryDirectory(prefix="blockfit-static-")
    shutil.copytree(made, own.name, copy_function=shutil.copyfile, dirs_exist_ok=True)
    return own


def copy_static_files(data_dir):
    """Compressing them afresh would be half of a server's start."""
    if settings.configured and data_dir.is_dir() and not (data_dir / "static").exists():
        files = Path(_static_files().name)
        copy = os.link if files.stat().st_dev == data_dir.stat().st_dev else shutil.copyfile
        shutil.copytree(files, data_dir / "static", copy_function=copy)


class ForkedServer(Server):
    """It and its commands skip the loading of libraries, unless the test has changed how Python starts."""

    def launch(self):
        if self._can_fork(self.env):
            copy_static_files(self.data_dir)
            command = [self.program, "serve", "--port", self.port, *self.args]
            self.adopt(ForkedCommand(list(map(str, command)), self.env, self.folder, self.log_path))
        else:
            super().launch()

    def run_command(self, command, env):
        if not self._can_fork(env):
            return super().run_command(command, env)
        with tempfile.TemporaryDirectory() as folder:
            outputs = [Path(folder, name) for name in ("stdout", "stderr")]
            child = ForkedCommand(command, env, self.folder, *outputs)
            try:
                status = child.wait(PATIENCE)
            finally:
                child.kill()
            return subprocess.CompletedProcess(command, status, *(path.read_text() for path in outputs))

    def _can_fork(self, env):
        has_own_path = env.get("PYTHONPATH") not in (os.environ.get("PYTHONPATH"), MOVED_CLOCK)
        is_plain = self.program == INSTALLED_PROGRAM and not self.ulimit and not has_own_path
        return is_plain and sys.platform == "linux"
