"""The live-session cache in real Redis. A twin has nothing in memory, so it must ask Redis or the log."""

import pytest

from tests.server.helpers import page_session, redis_key, row_id, state_after, verdicts
from tests.support.bot import Bot
from tests.support.process import wait_until

DAMAGE = {
    "flushed": lambda redis, key, stale: redis.flushall(),
    "stale": lambda redis, key, stale: redis.set(key, stale),
    "garbage": lambda redis, key, stale: redis.set(key, b"\xc1 not a session"),
    "empty": lambda redis, key, stale: redis.set(key, b""),
    "cut short": lambda redis, key, stale: redis.set(key, redis.get(key)[:-9]),
    "well-formed but altered": lambda redis, key, stale: redis.set(key, redis.get(key).replace(b"..", b"a.")),
    "another type": lambda redis, key, stale: redis.delete(key) and redis.rpush(key, "list"),
}


def play_into_redis(server, client, commands):
    """Returns the session once Redis holds it. A lone command is one write, so none is left on its way."""
    key = redis_key(client.open(client.run))
    for command in commands:
        before = server.redis.client.get(key)
        client.play([command])
        wait_until(lambda old=before: server.redis.client.get(key) != old, "the session to reach Redis")
    return client.open(client.run)


def test_a_reload_restores_undo_history_from_redis_without_reading_the_log(start_server, connect):
    server = start_server("postgres")
    client, placements = connect(server), Bot().careful(4)
    client.open()
    live = play_into_redis(server, client, [*placements, "undo"])
    assert server.redis.client.ttl(redis_key(live)) > 0
    server.restart()
    for table in ("command", "checkpoint"):
        server.sql(f"ALTER TABLE game_{table} RENAME TO hidden_{table}")
    client.disconnect()
    assert page_session(client) == live
    assert client.open(client.run) == live
    assert (live["state"]["undoable"], live["state"]["redoable"]) == (3, 1)
    assert client.open(client.run, since=0)["code"] == "unavailable", "the log really is out of reach"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_reload_gives_the_same_session_whatever_redis_holds(postgres_server, twin_of, connect, damage):
    client, redis = connect(postgres_server), postgres_server.redis.client
    key, commands = redis_key(client.open()), [(0, 0, 0), (1, 0, 4), "undo"]
    play_into_redis(postgres_server, client, commands[:1])
    stale = redis.get(key)
    live = play_into_redis(postgres_server, client, commands[1:])
    sound = redis.get(key)
    DAMAGE[damage](redis, key, stale)
    assert redis.mget([key]) != [sound]
    reloaded = connect(twin_of(postgres_server), cookie=client.cookie)
    assert page_session(reloaded) == live
    assert reloaded.open(client.run) == live
    wait_until(lambda: redis.mget([key]) == [sound], "the entry to be mended")
    assert reloaded.command("redo")["state"] == state_after([*commands, "redo"])


def test_a_cache_that_is_ahead_of_a_restored_database_is_not_believed(postgres_server, twin_of, connect):
    client = connect(postgres_server)
    client.open()
    backed_up = play_into_redis(postgres_server, client, [(0, 0, 0)])
    play_into_redis(postgres_server, client, ["hint", "hint"])
    run = row_id(postgres_server, client.run)
    postgres_server.sql("DELETE FROM game_command WHERE run_id=%s AND seq>1", [run])
    restore = "UPDATE game_run SET seq=1,last=%s,assisted=false WHERE id=%s"
    postgres_server.sql(restore, [backed_up["last"], run])
    assert client.command("hint").items() >= {"code": "out_of_sync", "seq": 1}.items()
    assert connect(twin_of(postgres_server), cookie=client.cookie).open(client.run) == backed_up
    assert client.open(client.run) == backed_up
    assert client.command("hint")["state"]["hints"] == 1


@pytest.mark.storage
def test_a_worker_whose_memory_is_stale_judges_by_the_newest_position(server, twin_of, connect, client):
    other = connect(twin_of(server), cookie=client.cookie)
    client.open()
    client.play([(0, 0, 0)])
    other.open(client.run)
    other.play(["undo"])
    client.seq, client.last = other.seq, other.last
    assert verdicts([client.command("undo"), client.command("redo")]) == ["nothing_to_undo", "accepted"]
