"""What outlasts the server's process, and an edit to an edition's file."""

import subprocess
import sys

import pytest

from blockfit_site import paths
from tests.server.helpers import new_id, page_session, state_after
from tests.support.bot import Bot
from tests.support.editions import EDITIONS

SEED_FROM_FOLDER = (
    "import django, pathlib, sys; django.setup();"
    "from game.store.editions import seed_editions; seed_editions([pathlib.Path(sys.argv[1])])"
)


def seed_from(server, folder):
    """Does what `serve` does as it starts, for another folder. Returns what it logged."""
    env = server.env | {"DJANGO_SETTINGS_MODULE": "blockfit_site.settings"}
    command = [sys.executable, "-c", SEED_FROM_FOLDER, folder]
    return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stderr


@pytest.mark.storage
def test_a_crash_and_a_lost_secret_key_lose_nothing_that_was_accepted(start_server, backend, connect):
    server = start_server(backend)
    client = connect(server)
    ended = client.open(seed=3)["run"]
    client.play(Bot(seed=3).careless())
    commands = [*Bot().careful(7), "undo", "undo", "hint"]
    current = client.open()["run"]
    client.play(commands[:-1])
    last = client.message(commands[-1], ms=1234)
    client.send(last)
    before = [client.open(run, since=0) for run in (ended, current)]
    server.kill()
    (server.data_dir / "secret-key").unlink()
    if server.redis:
        server.redis.restart()
    server.start()
    client.disconnect()
    assert page_session(client)["run"] == current
    assert [client.open(run, since=0) for run in (ended, current)] == before
    assert client.send(last)["type"] == "accepted"
    assert client.command("redo")["state"] == state_after([*commands, "redo"])
    assert server.stop() == 0
    assert "Traceback" not in server.log


def test_editing_or_removing_an_edition_leaves_old_runs_alone(start_server, backend, connect, tmp_path):
    server = start_server(backend, redis=False)
    client, commands = connect(server), Bot().careful(20)
    removed = client.open(edition="grand")
    old = client.open()
    client.play(commands[:5])
    text = (paths.EDITIONS / "classic.toml").read_text()
    (tmp_path / "classic.toml").write_text(text.replace("size = 10", "size = 9"))
    (tmp_path / "faulty.toml").write_text('id = "faulty"')
    assert "faulty.toml was skipped" in seed_from(server, tmp_path)

    assert client.open(old["run"], edition="classic")["rules"] == old["rules"]
    assert client.play(commands[5:])[-1]["state"] == state_after(commands)
    assert page_session(client)["revision"] == old["revision"]
    assert client.open(fork={"run": old["run"], "seq": 2})["revision"] == old["revision"]

    new = client.open(seed=8)
    assert (len(new["state"]["board"]), new["record"]["best"]) == (9, state_after(commands)["score"])
    assert new["revision"] != old["revision"]
    begun_offline = client.open(seed=9, revision=EDITIONS["classic"].revision)
    assert begun_offline["state"] == Bot(seed=9).state

    assert client.open(removed["run"], edition="grand") == removed
    assert client.open(new_id(), edition="grand")["code"] == "bad_message"
