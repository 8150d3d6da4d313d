"""Two processes on one database and one Redis."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.helpers import good_game, heartbeat, verdicts
from tests.support.process import wait_until
from tests.support.redis_faults import REDIS_FAULTS


def test_play_goes_on_through_every_redis_fault_and_pushes_return_by_themselves(
    start_server, backend, redis_server, connect
):
    one = start_server(backend, redis=redis_server)
    other = start_server(redis=redis_server, env=one.env)
    player = connect(one)
    tab = connect(other, cookie=player.cookie)
    tab.open(player.open()["run"])

    def is_pushed():
        player.play(["hint"])
        heartbeat(tab)
        return any(push["seq"] > mended_at for push in tab.pushes)

    for fault in REDIS_FAULTS:
        with fault(redis_server):
            player.play(["hint"])
            assert tab.open(player.run)["state"] == player.state, fault.__name__
            tab.play(["hint"])
            assert player.open(player.run)["state"] == tab.state, fault.__name__
            newcomer = connect(other)
            newcomer.open()
            newcomer.play([(0, 0, 0)])
        mended_at = player.seq
        wait_until(is_pushed, f"pushes after Redis was {fault.__name__}")
    assert "Traceback" not in one.log + other.log


@pytest.mark.storage
def test_of_two_servers_racing_on_one_run_exactly_one_wins_each_move(server, twin_of, connect):
    first = connect(server)
    rivals = [first, connect(twin_of(server), cookie=first.cookie)]
    opening = {"type": "open", "run": "0" * 8 + "-0000" * 3 + "-" + "0" * 12, "edition": "classic"}
    winners = []
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda client: client.send(opening), rivals)
        assert (one["player"], one["seed"]) == (other["player"], other["seed"])
        for _ in range(25):
            replies = list(pool.map(lambda client: client.command("hint"), rivals))
            assert sorted(verdicts(replies)) == ["accepted", "out_of_sync"]
            winners += [reply["id"] for reply in replies if reply["type"] == "accepted"]
            sessions = [client.open(client.run, since=0) for client in rivals]
    assert sessions[0] == sessions[1]
    assert [command["id"] for command in sessions[0]["commands"]] == winners
    assert sessions[0]["state"]["hints"] == 25


@pytest.mark.storage
def test_two_workers_writing_one_record_lose_nothing(server, twin_of, connect, client):
    def play(device, seed):
        device.open(seed=seed)
        return [device.command(command) for command in good_game(seed)][-1]["state"]["score"]

    with ThreadPoolExecutor(2) as pool:
        scores = list(pool.map(play, [client, connect(twin_of(server), cookie=client.cookie)], [1, 2]))
    record = client.open()["record"]
    assert (record["best"], record["finished"], record["clean"]) == (max(scores), 2, [1, 2])
