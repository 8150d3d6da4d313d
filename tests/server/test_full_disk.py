"""The kernel refuses the database's writes, as it does when the disk is full."""

import os
import shutil
import subprocess

import pytest

from tests.server.helpers import state_after, verdicts
from tests.support.bot import Bot
from tests.support.process import wait_until

pytestmark = pytest.mark.skipif(not shutil.which("prlimit"), reason="prlimit is part of Linux")


def limit_files(pid, size):
    """As the process's owner, since root in a container may not change another user's limits."""
    owner = os.stat(f"/proc/{pid}")  # noqa: PTH116
    user = {"user": owner.st_uid, "group": owner.st_gid} if owner.st_uid != os.geteuid() else {}
    subprocess.run(["prlimit", f"--pid={pid}", f"--fsize={size}:"], check=True, **user)


def test_a_full_disk_gives_unavailable_and_play_resumes_once_there_is_room(
    request, start_server, backend, connect
):
    postgres = request.getfixturevalue("postgres") if backend == "postgres" else None
    server = start_server(backend, postgres=postgres)
    client, commands = connect(server), Bot().careless()
    client.open()
    client.play(commands[:3])
    queued = client.messages(commands[3:])
    writers = [server.pid]
    if postgres:
        others = server.sql("SELECT pid FROM pg_stat_activity WHERE pid<>pg_backend_pid()")
        writers = [postgres.pid, *(pid for (pid,) in others)]
    for pid in writers:
        limit_files(pid, 1)

    assert verdicts(connect(server, "http", cookie=client.cookie).exchange(queued)) == ["unavailable"] * len(
        queued
    )

    if postgres:
        postgres.restart()  # It stops itself when it cannot write its own log.
    else:
        assert client.send(queued[0])["code"] == "unavailable"
        limit_files(server.pid, "unlimited")
    assert wait_until(lambda: client.open(client.run).get("state")) == state_after(commands[:3])
    assert set(verdicts(client.exchange(queued))) == {"accepted"}
    assert client.state == state_after(commands)
    assert "everything matches" in server.manage("verify").stdout
