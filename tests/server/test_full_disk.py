"""The kernel refuses the database's writes, as it does when the disk is full."""

import os
import shutil
import subprocess

import pytest

from tests.server.forms import export, submit, upload
from tests.server.helpers import state_after, verdicts
from tests.support.bot import Bot
from tests.support.process import PATIENCE, wait_until

NO_ROOM = "No room on the disk"

pytestmark = pytest.mark.skipif(not shutil.which("prlimit"), reason="prlimit is part of Linux")


def limit_files(pid, size):
    """As the process's owner, since root in a container may not change another user's limits."""
    owner = os.stat(f"/proc/{pid}")  # noqa: PTH116
    user = {"user": owner.st_uid, "group": owner.st_gid} if owner.st_uid != os.geteuid() else {}
    subprocess.run(["prlimit", f"--pid={pid}", f"--fsize={size}:"], check=True, **user)


@pytest.mark.storage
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

    replies = connect(server, "http", cookie=client.cookie).exchange(queued)
    assert verdicts(replies) == ["unavailable"] * len(queued)

    if postgres:
        postgres.restart()  # It stops itself when it cannot write its own log.
    else:
        assert client.send(queued[0])["code"] == "unavailable"
        assert NO_ROOM in replies[0]["message"]
        limit_files(server.pid, "unlimited")
    assert wait_until(lambda: client.open(client.run).get("state")) == state_after(commands[:3])
    assert set(verdicts(client.exchange(queued))) == {"accepted"}
    assert client.state == state_after(commands)
    assert "everything matches" in server.manage("verify").stdout


def test_pages_transfers_and_the_health_check_say_that_there_is_no_room(start_server, connect):
    server = start_server()
    client = connect(server, "http")
    client.open()
    client.play(Bot().careful(2))
    file = export(client).content
    limit_files(server.pid, 1)
    responses = [
        submit(client, "/data/link/"),
        upload(connect(server, "http"), file),
        upload(client, file + b" " * 100_000),
        upload(client, file + b" " * 3_000_000),
        client.http.get("/healthz"),
    ]
    assert [(each.status_code, NO_ROOM in each.text) for each in responses] == [(503, True)] * len(responses)
    limit_files(server.pid, "unlimited")
    assert client.http.get("/healthz").status_code == 200
    assert upload(client, file + b" " * 3_000_000).status_code == 200


def test_each_command_says_that_there_is_no_room(start_server):
    server = start_server()
    server.manage("backup", "old")
    server.stop()
    for command in (("serve", "--port", "0"), ("backup", "new"), ("restore", "old")):
        result = subprocess.run(
            ["prlimit", "--fsize=1", server.program, *command],
            cwd=server.folder,
            env=server.env | {"PYTHONDONTWRITEBYTECODE": "1"},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert (result.returncode, NO_ROOM in result.stderr.splitlines()[-1]) == (1, True)
        assert "Traceback" not in result.stderr
