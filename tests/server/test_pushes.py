"""Other tabs follow a run live. A heartbeat's reply comes after any push, so it shows that none was sent."""

import pytest

from game.live.subscriptions import CHANNEL_PREFIX
from tests.server.helpers import OFF_THE_BOARD, heartbeat, new_id, verdicts
from tests.support.process import PATIENCE, wait_until


@pytest.fixture
def tab(server, connect, player):
    """The player's second socket, on the run that the first has open."""
    second = connect(server, cookie=player.cookie)
    second.open(player.open()["run"])
    return second


@pytest.mark.transport
def test_another_socket_gets_a_copy_with_the_command_s_own_fields(player, tab):
    placed = player.command((1, 2, 3), ms=40)
    undone = player.command("undo", ms=50)
    own = {"op": "place", "slot": 1, "row": 2, "col": 3, "ms": 40}
    assert tab.next_push() == placed | own | {"push": True, "prev": ""}
    assert tab.next_push() == undone | {"push": True, "prev": placed["id"], "op": "undo", "ms": 50}
    heartbeat(player)
    assert not player.pushes


def test_refusals_and_duplicates_are_not_pushed(player, tab):
    message = player.message("hint")
    player.exchange([message, message])
    player.command(OFF_THE_BOARD)
    heartbeat(tab)
    assert [push["id"] for push in tab.pushes] == [message["id"]]


def test_sockets_on_another_run_or_of_another_player_hear_nothing(server, connect, client):
    elsewhere, stranger = connect(server, cookie=client.cookie), connect(server)
    elsewhere.open()
    stranger.open(client.open()["run"], edition="classic", seed=7)
    client.play(["hint"])
    assert [heartbeat(elsewhere)["seq"], heartbeat(stranger)["seq"]] == [0, 0]
    assert not elsewhere.pushes
    assert not stranger.pushes


def test_a_heartbeat_makes_up_for_lost_pushes_and_brings_the_next(player, tab):
    tab.disconnect()
    player.play(["hint"] * 3)
    assert heartbeat(tab)["seq"] == 3
    player.play(["hint"])
    assert tab.next_push()["seq"] == 4


def test_a_socket_follows_only_its_latest_16_runs(server, connect, client):
    tab, runs = connect(server, cookie=client.cookie), [new_id() for _ in range(17)]
    for run in runs:
        tab.open(run, edition="classic")
    for run in runs[:2]:
        client.open(run)
        client.play(["hint"])
    heartbeat(tab)
    assert [push["run"] for push in tab.pushes] == [runs[1]]


def test_sockets_on_two_workers_idle_for_over_5_s_on_redis_then_play(postgres_server, twin_of, connect):
    one = connect(postgres_server)
    other = connect(twin_of(postgres_server), cookie=one.cookie)
    other.open(one.open()["run"])
    redis = postgres_server.redis.client

    def subscribers():
        return {entry["id"] for entry in redis.client_list("pubsub")}

    wait_until(lambda: len(subscribers()) == 2, "both workers to subscribe")
    before = subscribers()
    with pytest.raises(TimeoutError):  # The silence is the point: long enough for two pings to Redis.
        one.socket.recv(timeout=6.5)
    assert subscribers() == before
    ids = [reply["id"] for reply in one.play([(0, 0, 0), "undo"])]
    assert [other.next_push()["id"] for _ in ids] == ids
    assert verdicts([other.command("redo")]) == ["accepted"]
    assert one.next_push()["seq"] == 3


def test_a_move_made_on_another_worker_straight_after_an_open_is_pushed(postgres_server, twin_of, connect):
    one = connect(postgres_server)
    other = connect(twin_of(postgres_server), cookie=one.cookie)
    redis = postgres_server.redis.client
    wait_until(lambda: len(redis.client_list("pubsub")) == 2, "both workers to subscribe")
    for _ in range(20):
        session = other.open(one.open()["run"])
        assert redis.pubsub_numsub(channel_of(session))[0][1] == 2
        assert one.command("hint")["id"] == other.next_push()["id"]


def test_a_push_goes_through_redis_only_while_another_worker_follows_it(postgres_server, twin_of, connect):
    one = connect(postgres_server)
    other = connect(twin_of(postgres_server), cookie=one.cookie)
    redis = postgres_server.redis.client
    wait_until(lambda: len(redis.client_list("pubsub")) == 2, "both workers to subscribe")
    left = other.open(one.open()["run"])
    other.disconnect()
    wait_until(lambda: redis.pubsub_numsub(channel_of(left))[0][1] == 1, "the other worker to unsubscribe")
    with redis.pubsub(ignore_subscribe_messages=True) as everything:
        everything.psubscribe(f"{CHANNEL_PREFIX}run:{left['player']}:*")  # Not counted as a follower.
        everything.get_message(timeout=PATIENCE)
        one.play(["hint"] * 5)
        followed = other.open(one.open()["run"])
        one.play(["hint"])
        assert wait_until(everything.get_message)["channel"] == channel_of(followed)


def channel_of(session):
    return f"{CHANNEL_PREFIX}run:{session['player']}:{session['run']}".encode()
