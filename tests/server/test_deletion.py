"""Delete my data, and what the server prunes by itself."""

import json

import pytest

from game import clock
from tests.server.forms import export, hints, link, logs_of, make_link, new_cookie, submit, upload
from tests.server.helpers import LONG_SEED, fingerprint, long_game, new_id, opening, redis_key
from tests.support.bot import Bot
from tests.support.erasing import erase
from tests.support.process import wait_until

_TABLES = ("player", "run", "command", "checkpoint", "record", "ending")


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
