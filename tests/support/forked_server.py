import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.forking import ForkedCommand
from tests.support.process import PATIENCE
from tests.support.server import INSTALLED_PROGRAM, Server


class ForkedServer(Server):
    """It and its commands skip the loading of libraries, unless the test has changed how Python starts."""

    def launch(self):
        if self._can_fork(self.env):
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
        has_own_path = env.get("PYTHONPATH") != os.environ.get("PYTHONPATH")
        is_plain = self.program == INSTALLED_PROGRAM and not self.ulimit and not has_own_path
        return is_plain and sys.platform == "linux"
