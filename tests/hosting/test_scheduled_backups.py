"""Scheduled backups on a real server, where a child process writes them."""

import subprocess
import sys

import pytest

from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.process import PATIENCE, wait_until


@pytest.mark.wide
def test_two_workers_make_one_backup_after_a_start_and_it_restores(start_server):
    server = start_server("postgres")
    with Client(server.url) as player:
        player.open()
        player.play(Bot().careful(3))
    server.stop()
    server.sql("DELETE FROM game_backupplan")
    server.args += ["--workers", "2"]
    server.start()
    wait_until(lambda: "Made the backup" in server.log, "a backup")
    server.stop()
    (file,) = (server.data_dir / "backups").iterdir()
    assert server.log.count("Made the backup") == 1
    server.manage("restore", "--force", file)
    assert server.sql("SELECT count(*) FROM game_command") == [(3,)]
    assert server.sql("SELECT holder FROM game_backupplan") == [("",)]


def test_the_child_ends_with_its_server_and_leaves_no_draft(start_server, tmp_path):
    draft, server = tmp_path / "draft", start_server(start=False)
    command = [sys.executable, "-m", "game.backup.scheduled.child", draft]
    env = server.env | {"DJANGO_SETTINGS_MODULE": "blockfit_site.settings"}
    ended = subprocess.run(command, env=env, input=b"", capture_output=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stderr, draft.exists()) == (1, b"", False)
