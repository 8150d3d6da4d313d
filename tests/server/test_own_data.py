"""Unlinking, export and deletion, where they cross sockets, workers or databases."""

import json
import subprocess

import pytest

from game import clock
from game.players.transfer.clashes import derived_run_id
from tests.server.forms import (
    export,
    hints,
    link,
    logs_of,
    make_link,
    new_cookie,
    other_devices,
    submit,
    upload,
)
from tests.server.helpers import LONG_SEED, fingerprint, long_game, new_id, opening, redis_key
from tests.support.bot import Bot
from tests.support.editions import ROOT
from tests.support.erasing import erase
from tests.support.process import wait_until
from tests.support.programs import require_program

_TABLES = ("player", "run", "command", "checkpoint", "record", "ending")


def test_an_unlinked_device_is_told_at_once_and_the_others_keep_everything(server, client, connect):
    phone, stranger = connect(server), connect(server)
    hints(client, new_id(), "a")
    link(client, phone)
    phone.open(client.run)
    parting_gift = make_link(phone)
    (handle,) = other_devices(client)
    stranger.open()
    submit(stranger, "/data/unlink/", device=handle)
    assert other_devices(client) == [handle]

    submit(client, "/data/unlink/", device=handle)

    assert phone.next_push()["code"] == phone.command("hint")["code"] == "revoked"
    assert (other_devices(client), logs_of(client), logs_of(phone)) == ([], {client.run: ["a"]}, {})
    assert submit(stranger, parting_gift).status_code == 410


def test_the_server_and_the_browser_derive_the_same_run_id():
    texts = ["", *(f"{new_id()} {seq} k3-J_x.~" for seq in range(200))]
    module = json.dumps((ROOT / "frontend/sync/ids.js").as_uri())
    script = (
        f"import {{ derivedRunId }} from {module}; console.log({json.dumps(texts)}.map(derivedRunId).join())"
    )
    command = [require_program("node"), "--input-type=module"]
    result = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    assert result.stdout.strip().split(",") == [derived_run_id(text) for text in texts]


def test_a_file_from_sqlite_gives_the_same_runs_and_records_on_postgres(
    sqlite_server, postgres_server, connect
):
    leaver, arriver = connect(sqlite_server), connect(postgres_server)
    runs = [leaver.open()["run"]]
    leaver.play(Bot().careless())
    runs.append(leaver.open(seed=LONG_SEED)["run"])
    leaver.play(long_game())
    runs.append(leaver.open(fork={"run": leaver.run, "seq": 120})["run"])
    leaver.command("undo", ms=90_000)
    file = export(leaver).content
    upload(arriver, file).raise_for_status()
    assert export(arriver).content == file
    for run in runs:
        assert arriver.open(run) | {"player": ""} == leaver.open(run) | {"player": ""}


def count_rows(server, tables=_TABLES):
    return server.sql("SELECT " + ",".join(f"(SELECT count(*) FROM game_{table})" for table in tables))[0]


@pytest.mark.storage
def test_deleting_reaches_the_database_the_cache_and_every_linked_socket(server, twin_of, client, connect):
    before, phone = count_rows(server), connect(twin_of(server) if server.redis else server)
    client.open()
    client.play(Bot().careless())
    session = client.open(seed=LONG_SEED)
    client.play(long_game()[:105])
    link(client, phone)
    phone.open(client.run)
    make_link(client)
    file = export(client).content
    if server.redis:
        wait_until(lambda: server.redis.client.exists(redis_key(session)), "the session to reach Redis")
        wait_until(lambda: len(server.redis.client.client_list("pubsub")) > 1, "both servers to listen")

    assert submit(client, "/data/delete/").headers["Location"] == "/data/afresh/"

    for device in (client, phone):
        wait_until(lambda device=device: device.next_push().get("code") == "revoked", "the farewell")
        assert device.send(opening(session["run"]))["code"] == "revoked"
        assert device.http.get("/").headers["Location"].startswith("/data/afresh/")
    assert upload(phone, file).status_code == 400
    assert count_rows(server) == before
    if server.redis:
        wait_until(lambda: not server.redis.client.keys(f"*{session['player']}*"), "Redis to forget")
    newcomer = connect(server, cookie=erase(client))
    assert newcomer.open()["record"]["best"] == 0
    assert [device.open()["code"] for device in (client, phone)] == ["revoked", "revoked"]


def test_deleted_moves_are_not_left_in_the_sqlite_files(sqlite_server, connect):
    def is_on_disk():
        return any(b"tell-tale" in path.read_bytes() for path in sqlite_server.data_dir.glob("*.sqlite3*"))

    client = connect(sqlite_server)
    hints(client, new_id(), ["tell-tale", "tell-tale-too", "other"])
    assert is_on_disk()
    submit(client, "/data/delete/")
    assert not is_on_disk()


def test_a_visit_with_no_move_leaves_nothing_lasting(start_server, backend, connect):
    server = start_server(backend, redis=False)
    player = connect(server)
    hints(player, new_id(), "a")
    played, tables = logs_of(player), (*_TABLES, "device", "devicelink", "edition")
    before, stored = count_rows(server, tables), fingerprint(server)
    for path in ("/", "/play/streak/?seed=5", "/runs/", "/data/", "/data/export/"):
        connect(server, cookie=new_cookie()).http.get(path).raise_for_status()
    assert fingerprint(server) == stored

    connect(server).open()
    player.open()
    link(connect(server), connect(server))
    make_link(connect(server))
    failing = export(player).json()
    next(iter(failing["editions"].values()))["title"] = "Never played"
    failing["runs"][0]["commands"][0][1] = "undo"
    assert upload(connect(server), json.dumps(failing).encode()).status_code == 400
    ((revision,),) = server.sql("SELECT revision FROM game_edition WHERE imported>0")
    ages = {"player": ["created"], "device": ["created"], "run": ["created", "touched"]}
    for table, columns in (ages | {"devicelink": ["expires"], "edition": ["imported"]}).items():
        for column in columns:
            server.sql(f"UPDATE game_{table} SET {column}={column}-{2 * clock.DAY} WHERE {column}>0")

    start_server(env=server.env)  # Every process prunes as it starts.

    wait_until(lambda: count_rows(server, tables) == before, "the traces to be pruned")
    assert logs_of(player) == played
    assert player.open(revision=revision)["code"] == "bad_message"
