"""Narrow cases in which the cache, a merge or pruning could lose a move."""

import pytest

from tests.server.forms import hints, link, logs_of
from tests.server.helpers import new_id, redis_key, row_id, state_after
from tests.support.process import wait_until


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


def test_logs_with_the_same_ids_but_other_squares_both_survive_a_merge(server, client, connect):
    phone, run = connect(server), new_id()
    for device, placement in ((client, (0, 0, 0)), (phone, (0, 0, 1))):
        device.open(run, edition="classic", seed=7)
        assert device.command(placement, id="same")["type"] == "accepted"
    link(client, phone)
    assert sorted(client.open(each, since=0)["commands"][0]["col"] for each in logs_of(client)) == [0, 1]


def test_a_merge_keeps_the_longer_active_time_with_the_longer_log(server, client, connect):
    phone, run = connect(server), new_id()
    hints(phone, run, "ab")
    hints(client, run, "a")
    client.send({"type": "heartbeat", "run": run, "ms": 9000})
    link(client, phone)
    assert client.open(run).items() >= {"seq": 2, "ms": 9000}.items()


def test_pruning_spares_an_old_empty_run_that_was_chosen_again_today(server, client):
    forgotten, chosen = client.open()["run"], client.open()["run"]
    server.skip(days=2)
    client.open(chosen, age=0)
    server.manage("prune")
    assert client.open(forgotten)["code"] == "unknown_run"
    assert client.command("hint")["type"] == "accepted"


def test_pruning_inactive_players_spares_one_who_still_plays_an_old_run(server, client):
    hints(client, new_id(), "a")
    server.skip(days=40)
    client.command("hint", id="b")
    server.manage("prune", "--inactive-days", 30)
    assert logs_of(client) == {client.run: ["a", "b"]}
