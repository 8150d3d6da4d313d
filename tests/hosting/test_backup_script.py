"""deploy/backup.sh, with `env` as the way into a container."""

import os
import subprocess
from pathlib import Path

import pytest

from game.backup.file import read_backup
from tests.support.process import HOST, free_port

SCRIPT = Path(__file__).parents[2] / "deploy/backup.sh"

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it needs a POSIX shell")


def test_it_makes_a_private_backup_and_a_failure_leaves_the_folder_as_it_was(sqlite_server, tmp_path):
    folder, programs = tmp_path / "my backups", Path(sqlite_server.program).parent

    def run(*way_in):
        env = sqlite_server.env | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run([SCRIPT, folder, *way_in], env=env, umask=0, capture_output=True, text=True)

    assert run("env").returncode == 0
    (good,) = folder.iterdir()
    content = good.read_bytes()
    assert good.stat().st_mode & 0o077 == folder.stat().st_mode & 0o077 == 0
    with good.open("rb") as file:
        assert "game_edition" in {part.table for part in read_backup(file)}

    database_down = ["env", f"DATABASE_URL=postgres://me@{HOST}:{free_port()}/blockfit"]
    cut_short = ["sh", "-c", 'head -c 200 "$0"', good]
    for way_in in (database_down, cut_short, ["true"]):
        result = run(*way_in)
        assert (result.returncode, "No backup was made" in result.stderr) == (1, True)
        assert [each.read_bytes() for each in folder.iterdir()] == [content]
