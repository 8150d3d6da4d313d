"""How long a move waits while something is wrong: python -m tests.benchmarks.outages"""

import json
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.client import Client
from tests.support.flood import Flood, frame, memory_of
from tests.support.redis_faults import REDIS_FAULTS
from tests.support.redis_server import RedisServer
from tests.support.server import Server

SECONDS = 3


def time_move(player: Client) -> float:
    """Milliseconds until a placement or its undo is accepted."""
    began = time.perf_counter()
    player.play(["undo" if player.state["undoable"] else (0, 0, 0)])
    return (time.perf_counter() - began) * 1000


def time_moves(*devices: Client) -> list[float]:
    """Devices on different servers take turns, so that every move misses in memory and turns to Redis."""
    waits, end = [], time.monotonic() + SECONDS
    while time.monotonic() < end:
        mover, follower = devices[len(waits) % len(devices)], devices[(len(waits) + 1) % len(devices)]
        waits.append(time_move(mover))
        follower.seq, follower.last, follower.state = mover.seq, mover.last, mover.state
    return waits


def summary(waits: list[float]) -> str:
    return f"median {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms"


def measure_redis_faults(folder: Path) -> list[tuple[str, str]]:
    rows = []
    with (
        RedisServer(folder / "redis") as redis,
        Server(folder / "one", redis=redis) as one,
        Server(folder / "other", env=one.env) as other,
        Client(one.url) as laptop,
        Client(other.url, cookie=laptop.cookie) as phone,
    ):
        for fault in REDIS_FAULTS:
            phone.open(laptop.open()["run"])
            with fault(redis):
                waits = time_moves(laptop, phone)
            phone.open(laptop.open()["run"])
            waits += time_moves(laptop, phone)
            rows.append((f"Longest wait of a move, Redis {fault.__name__}", f"{max(waits):.0f} ms"))
    return rows


def measure_floods(folder: Path) -> list[tuple[str, str]]:
    with Server(folder / "flooded") as server, Client(server.url) as player:
        player.open()
        rows = [("A move on a quiet server", summary(time_moves(player)))]
        for name in ("valid messages", "one-byte messages"):
            with Client(server.url) as flooder:
                beat = json.dumps({"type": "heartbeat", "run": flooder.open()["run"]}).encode()
            before = memory_of(server)
            with Flood(server, flooder.cookie, frame(beat if name == "valid messages" else b"0")):
                waits = time_moves(player)
                grown = (memory_of(server) - before) / 2**20
            rows.append((f"A move beside a flood of {name}", f"{summary(waits)}; memory {grown:+.0f} MB"))
    return rows


def measure() -> list[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        return measure_redis_faults(Path(folder)) + measure_floods(Path(folder))


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=": ")
