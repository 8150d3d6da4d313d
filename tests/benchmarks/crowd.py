"""Five thousand players on one process, and all of them coming back after a restart with an empty cache."""

import asyncio
import gc
import random
import resource
import time

from tests.benchmarks.rig import BACKENDS, long_run, percentile, serving
from tests.benchmarks.wire import Wire
from tests.support.flood import memory_of

SOCKETS = 5_000
SECONDS_BETWEEN_MOVES = 4
SECONDS = 40
# Runs are under way before the clock starts, so that there are logs to replay after the restart.
MOVES_BEFORE = 15


async def join(wire, port):
    await wire.connect(port)
    await wire.open()


async def play_slowly(wire, placements, waits, errors):
    """A browser that moves this often sends no heartbeat."""
    loop = asyncio.get_running_loop()
    due = loop.time() + random.uniform(0, SECONDS_BETWEEN_MOVES)
    for placement in placements:
        await asyncio.sleep(due - loop.time())
        sent = time.perf_counter()
        reply = await wire.place(placement)
        waits.append(time.perf_counter() - sent)
        if not reply.startswith(b'{"type":"accepted"'):
            errors.append(reply)
        due += SECONDS_BETWEEN_MOVES


async def crowd(server, name):
    placements = long_run("classic", 100)
    wires, waits, errors = [Wire() for _ in range(SOCKETS)], [], []
    for start in range(0, SOCKETS, 100):
        some = wires[start : start + 100]
        await asyncio.gather(*(join(wire, server.port) for wire in some))
        for placement in placements[:MOVES_BEFORE]:
            await asyncio.gather(*(wire.place(placement) for wire in some))
    timed = placements[MOVES_BEFORE : MOVES_BEFORE + SECONDS // SECONDS_BETWEEN_MOVES]
    gc.disable()  # This process's own pauses would count as the server's.
    await asyncio.gather(*(play_slowly(wire, timed, waits, errors) for wire in wires))
    gc.enable()
    peak = memory_of(server, "VmHWM") / 2**20
    middle, tail = (percentile(waits, share) * 1000 for share in (0.5, 0.99))
    figures = f"{len(errors)} errors in {len(waits):,} moves, {peak:.0f} MB at most, "
    figures += f"median {middle:.1f} ms, p99 {tail:.0f} ms"

    for wire in wires:
        wire.close()
    await asyncio.sleep(0)
    server.stop()
    if server.redis:
        server.redis.client.flushall()
    server.start()
    began = time.perf_counter()
    await asyncio.gather(*(join(wire, server.port) for wire in wires))
    resumed = f"all {SOCKETS:,} resumed in {time.perf_counter() - began:.1f} s"
    for wire in wires:
        wire.close()
    return [(f"A crowd, {name}", figures), (f"Everyone reconnects, {name}", resumed)]


def measure():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4 * SOCKETS), most_files))
    for backend, name in BACKENDS.items():
        with serving(backend, ulimit="-Sn 1024") as server:
            yield from asyncio.run(crowd(server, name))
