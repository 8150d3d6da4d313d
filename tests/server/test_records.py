"""What depends on a player's other runs: practice, and the record."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.helpers import good_game


@pytest.mark.storage
def test_two_workers_writing_one_record_lose_nothing(server, twin_of, connect, client):
    def play(device, seed):
        device.open(seed=seed)
        return [device.command(command) for command in good_game(seed)][-1]["state"]["score"]

    with ThreadPoolExecutor(2) as pool:
        scores = list(pool.map(play, [client, connect(twin_of(server), cookie=client.cookie)], [1, 2]))
    record = client.open()["record"]
    assert (record["best"], record["finished"], record["clean"]) == (max(scores), 2, [1, 2])
