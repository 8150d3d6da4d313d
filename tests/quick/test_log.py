"""The log and its checkpoints: a run opened cold from them equals the live one."""

import sqlite3

import psycopg
import pytest

from game.rules.run import UNDO_WINDOW
from game.store.log import CHECKPOINT_EVERY
from tests.server.helpers import LONG_SEED, long_game, redis_key, row_id, state_after
from tests.support.bot import Bot
from tests.support.process import wait_until

pytestmark = pytest.mark.storage


@pytest.fixture
def open_cold(server, connect, client):
    """Opens a session's run where neither memory nor Redis holds it."""
    reader = connect(server, cookie=client.cookie)

    def open_from_database(session):
        if server.redis:
            # Once a later run has reached Redis, nothing of this one is still on its way.
            marker = connect(server)
            key = redis_key(marker.open())
            marker.play(["hint"])
            wait_until(lambda: server.redis.client.exists(key), "Redis to catch up")
            server.redis.client.delete(redis_key(session))
        server.forget_in_memory(session)
        return reader.open(session["run"])

    return open_from_database


def play(client, commands, **fields):
    client.open(**fields)
    client.play(commands)
    return client.open(client.run)


@pytest.mark.parametrize("count", [CHECKPOINT_EVERY - 1, CHECKPOINT_EVERY, CHECKPOINT_EVERY + 1])
def test_a_cold_open_equals_the_live_session_around_a_checkpoint(client, open_cold, count):
    live = play(client, long_game()[:count], seed=LONG_SEED)
    assert open_cold(live) == live


def test_a_cold_open_keeps_the_undo_window_and_reads_only_the_end_of_the_log(server, client, open_cold):
    live = play(client, long_game(), seed=LONG_SEED)
    assert live["state"] == state_after(long_game(), LONG_SEED)
    assert live["state"]["undoable"] + live["state"]["redoable"] == UNDO_WINDOW
    early = [row_id(server, client.run), live["seq"] - CHECKPOINT_EVERY]
    server.sql("DELETE FROM game_command WHERE run_id=%s AND seq<=%s", early)
    assert open_cold(live) == live
    client.play(["undo"] * live["state"]["undoable"])
    assert client.state["placements"] > 0
    assert client.command("undo")["code"] == "nothing_to_undo"


@pytest.mark.parametrize("damage", ["state='{broken'", "format=0"])
def test_a_checkpoint_that_cannot_be_read_is_passed_over(server, client, open_cold, damage):
    live = play(client, long_game()[:130], seed=LONG_SEED)
    spoil = f"UPDATE game_checkpoint SET {damage} WHERE run_id=%s RETURNING seq"
    assert server.sql(spoil, [row_id(server, client.run)]) == [(CHECKPOINT_EVERY,)]
    assert open_cold(live) == live


def test_a_fork_opens_cold_as_practice_from_its_source_s_checkpoints(client, open_cold):
    commands = long_game()[:230]
    source = play(client, commands, seed=LONG_SEED)
    for seq, more in ((40, 0), (100, 0), (150, 0), (190, 30)):
        fork = play(client, commands[seq : seq + more], fork={"run": source["run"], "seq": seq})
        assert fork["state"] == state_after(commands[: seq + more], LONG_SEED) | {"practice": True}
        assert open_cold(fork) == fork
    assert open_cold(source) == source


def test_a_replay_takes_practice_from_the_log_and_does_not_decide_it_again(client, open_cold):
    commands = Bot().careful(4)
    fresh, practice = play(client, commands), play(client, commands)
    assert [open_cold(session)["state"]["practice"] for session in (fresh, practice)] == [False, True]


def test_the_database_refuses_to_change_or_repeat_a_row_of_the_log(server, client):
    run = row_id(server, play(client, ["hint"])["run"])
    with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
        server.sql("UPDATE game_command SET op='undo' WHERE run_id=%s", [run])
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
        server.sql("INSERT INTO game_command SELECT * FROM game_command WHERE run_id=%s", [run])


def test_the_migrations_match_the_models(server):
    assert "No changes detected" in server.manage("makemigrations", "--check", "--dry-run").stdout


@pytest.mark.parametrize("is_in_memory", [True, False])
def test_a_cached_session_of_another_log_of_the_same_length_is_not_believed(server, client, is_in_memory):
    """As after a backup was restored and another worker took a different move."""
    other = client.open(seed=8)["run"]
    client.command("hint", id="kept")
    session = client.open()
    client.command((0, 0, 0), id="gone")
    if server.redis:
        wait_until(lambda: server.redis.client.exists(redis_key(session)), "the session to reach Redis")
    run = row_id(server, client.run)
    server.sql("DELETE FROM game_command WHERE run_id=%s", [run])
    server.sql("CREATE TABLE moved AS SELECT * FROM game_command WHERE run_id=" + str(row_id(server, other)))
    server.sql("UPDATE moved SET run_id=%s", [run])
    server.sql("INSERT INTO game_command SELECT * FROM moved")
    server.sql("DROP TABLE moved")
    server.sql("UPDATE game_run SET last='kept' WHERE id=%s", [run])
    if not is_in_memory:
        server.forget_in_memory(session)
    assert client.open(client.run)["state"] == state_after(["hint"])
