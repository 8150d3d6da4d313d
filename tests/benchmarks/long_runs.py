"""A move, and a cold open, in a run of 1,000 commands and in one of 100,000."""

import time
from statistics import median

from tests.benchmarks.rig import BACKENDS, long_run, serving
from tests.support.client import Client

LENGTHS = (1_000, 100_000)
# Halfway between checkpoints, which is the average case.
PAST_CHECKPOINT = 50
COPIES = 7
TIMED_MOVES = 200


def seconds_for(send, *arguments):
    began = time.perf_counter()
    reply = send(*arguments)
    assert reply["type"] != "refused", reply
    return time.perf_counter() - began


def store_runs(player, placements, length):
    """The ids of runs of this length. All stand at one position, the long ones after many restarts."""
    player.open()
    player.play(
        [*placements[:999], "restart"] * (length // 1_000 - 1) + placements[: 1_000 + PAST_CHECKPOINT]
    )
    fork = {"run": player.run, "seq": player.seq}
    return [player.open(fork=fork)["run"] for _ in range(COPIES)]


def measure():
    placements = long_run("classic", 1_000 + PAST_CHECKPOINT + TIMED_MOVES)
    for backend, name in BACKENDS.items():
        with serving(backend) as server, Client(server.url) as short, Client(server.url) as long:
            players = (short, long)
            runs = [
                store_runs(player, placements, length)
                for player, length in zip(players, LENGTHS, strict=True)
            ]
            server.stop()
            if server.redis:
                server.redis.client.flushall()
            server.start()
            for player in players:
                player.disconnect()
                player.open()
            opens = [
                [seconds_for(player.open, own[copy]) for player, own in zip(players, runs, strict=True)]
                for copy in range(COPIES)
            ]
            timed = placements[1_000 + PAST_CHECKPOINT :][:TIMED_MOVES]
            moves = [[seconds_for(player.command, placement) for player in players] for placement in timed]
        for what, samples in (("A move", moves), ("A cold open", opens)):
            near, far = (median(side) * 1000 for side in zip(*samples, strict=True))
            yield (
                f"{what} at 1,000 and 100,000 commands, {name}",
                f"{near:.2f} and {far:.2f} ms, {far / near:.2f} times",
            )
