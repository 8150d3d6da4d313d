import os
import sys

from tests.support.forking import ForkedCommand
from tests.support.server import INSTALLED_PROGRAM, Server


class ForkedServer(Server):
    """A `Server` that skips the loading of libraries, unless the test has changed how Python starts."""

    def launch(self):
        has_own_path = self.env.get("PYTHONPATH") != os.environ.get("PYTHONPATH")
        is_plain = self.program == INSTALLED_PROGRAM and not self.ulimit and not has_own_path
        if is_plain and sys.platform == "linux":
            command = [self.program, "serve", "--port", self.port, *self.args]
            self.adopt(ForkedCommand(list(map(str, command)), self.env, self.folder, self.log_path))
        else:
            super().launch()
