import re
import subprocess
import sys

from tests.support.editions import ROOT
from tests.support.process import PATIENCE


def test_the_bot_in_the_manual_plays_a_game_to_its_end(sqlite_server):
    page = (ROOT / "docs/programming/README.md").read_text("utf-8")
    (source,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    # -I and -S leave it only the standard library, and the empty environment no proxy.
    command = [sys.executable, "-I", "-S", "-c", source, f"{sqlite_server.url}/"]
    result = subprocess.run(command, capture_output=True, text=True, env={}, timeout=PATIENCE * 3)
    assert (result.returncode, result.stderr) == (0, "")
    run, score, moves = re.fullmatch(r"Run (\S+) scored (\d+) in (\d+) moves\.\n", result.stdout).groups()
    stored = sqlite_server.sql("SELECT score, seq, over FROM game_run WHERE uuid = %s", [run])
    assert stored == [(int(score), int(moves), True)]
