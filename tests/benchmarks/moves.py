"""Durable moves a second, and one player's wait for a reply, beside a bare echo in the same run."""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from statistics import median

import psycopg

from tests.benchmarks.echo import EchoServer
from tests.benchmarks.rig import BACKENDS, long_run, serving
from tests.benchmarks.wire import Wire

PLAYERS = 50
ROUNDS = 3
MOVES_EACH = 300
MOVES_ALONE = 600


async def closed_loop(port, players, placements, *, is_echo):
    """Each move is sent on the last one's reply. Returns the moves a second and the median wait."""
    wires, waits = [Wire() for _ in range(players)], []
    expected = b'{"type":"command"' if is_echo else b'{"type":"accepted"'
    for wire in wires:
        await wire.connect(port)
        if not is_echo:
            await wire.open()

    async def play(wire):
        for placement in placements:
            sent = time.perf_counter()
            reply = await wire.place(placement)
            waits.append(time.perf_counter() - sent)
            assert reply.startswith(expected), reply
        wire.close()

    began = time.perf_counter()
    await asyncio.gather(*map(play, wires))
    return len(waits) / (time.perf_counter() - began), median(waits)


def bare_commit(server):
    """The median seconds to commit one small row, as durably as the server does."""
    if server.backend == "postgres":
        database = psycopg.connect(server.env["DATABASE_URL"], autocommit=True)
    else:
        database = sqlite3.connect(server.data_dir / "commits.sqlite3", isolation_level=None)
        database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")
    with closing(database):
        database.execute("CREATE TABLE commits (n integer)")
        times = []
        for _ in range(200):
            began = time.perf_counter()
            database.execute("INSERT INTO commits VALUES (1)")
            times.append(time.perf_counter() - began)
    return median(times)


def compare(echo, server, players, placements):
    """The two take turns, so that both meet the same noise. Returns each one's median rate and wait."""
    rounds = [
        [
            asyncio.run(closed_loop(each.port, players, placements, is_echo=each is echo))
            for each in (echo, server)
        ]
        for _ in range(ROUNDS)
    ]
    return [[median(figures) for figures in zip(*side, strict=True)] for side in zip(*rounds, strict=True)]


def measure():
    placements = long_run("classic", MOVES_ALONE)
    for backend, name in BACKENDS.items():
        with tempfile.TemporaryDirectory() as folder, EchoServer(folder) as echo, serving(backend) as server:
            (echoes, _), (moves, _) = compare(echo, server, PLAYERS, placements[:MOVES_EACH])
            yield (
                f"Durable moves a second, {name}",
                f"{moves:,.0f}, {moves / echoes:.2f} of the echo's {echoes:,.0f}",
            )
            (_, echo_wait), (_, wait) = compare(echo, server, 1, placements[:MOVES_ALONE])
            commit = bare_commit(server)
            yield (
                f"One player's move to its reply, {name}",
                f"{wait * 1000:.2f} ms, which is a {commit * 1000:.2f} ms commit and "
                f"{(wait - commit) / echo_wait:.1f} times the echo's {echo_wait * 1000:.2f} ms",
            )
