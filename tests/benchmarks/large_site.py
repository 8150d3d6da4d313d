"""The History, You and daily pages on a site of 10,000 runs and on one of 100,000."""

import json
import time
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.rig import BACKENDS, serving
from tests.support.client import Client
from tests.support.editions import ROOT

SIZES = (10_000, 100_000)
PAGES = {"History": "/runs/", "You": "/you/", "Daily board": "/daily/classic/board/"}
REQUESTS = 30


def fill(server, player, runs):
    """Returns how many queries each page then takes."""
    call = (
        f"from tests.benchmarks.filling import fill; fill({runs}, {player.cookie!r}, {list(PAGES.values())})"
    )
    printed = server.manage("shell", "--no-imports", "-c", call, env={"PYTHONPATH": str(ROOT)}).stdout
    return json.loads(printed.splitlines()[-1])


def seconds_for(player, path):
    began = time.perf_counter()
    player.http.get(path).raise_for_status()
    return time.perf_counter() - began


def measure():
    for backend, name in BACKENDS.items():
        with ExitStack() as stack:
            servers = [stack.enter_context(serving(backend)) for _ in SIZES]
            players = [stack.enter_context(Client(server.url, "http")) for server in servers]
            for player in players:
                player.open()
            queries = [fill(*site) for site in zip(servers, players, SIZES, strict=True)]
            for title, path in PAGES.items():
                samples = [[seconds_for(player, path) for player in players] for _ in range(REQUESTS)]
                small, large = (median(side) * 1000 for side in zip(*samples, strict=True))
                yield (
                    f"{title} at 10,000 and 100,000 runs, {name}",
                    f"{small:.1f} and {large:.1f} ms, {large / small:.2f} times; "
                    f"{queries[0][path]} and {queries[1][path]} queries",
                )
