"""A group's page at 6 members with a week and at 200 with three years, and a move with and without groups."""

import json
import time
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.large_site import seconds_for
from tests.benchmarks.rig import BACKENDS, serving
from tests.server.forms import submit
from tests.support.editions import ROOT
from tests.support.friend import DAILY, Friend

SIZES = ((6, 7), (200, 3 * 365))
REQUESTS = 60
GROUPS = 20
PAIRS = 12


def make_group(player):
    made = submit(player, "/groups/", title="The office", name="Ann")
    assert made.status_code == 302
    return made.headers["location"]


def fill(server, player, size):
    """Returns the queries and the milliseconds of processor time that the page then takes."""
    call = f"from tests.benchmarks.filling_groups import fill; fill(*{size}, {player.cookie!r})"
    printed = server.manage("shell", "--no-imports", "-c", call, env={"PYTHONPATH": str(ROOT)}).stdout
    return json.loads(printed.splitlines()[-1])


def pages(servers, stack):
    players = [stack.enter_context(Friend(server)) for server in servers]
    paths = [make_group(player) for player in players]
    queries, work = zip(*(fill(*site) for site in zip(servers, players, SIZES, strict=True)), strict=True)
    visits = list(zip(players, paths, strict=True))
    assert [player.http.get(path).text.count("data-today=") for player, path in visits] == [6, 200]
    samples = [[seconds_for(*visit) for visit in visits] for _ in range(REQUESTS)]
    small, large = (median(side) * 1000 for side in zip(*samples, strict=True))
    return (
        f"{small:.1f} and {large:.1f} ms, {large / small:.2f} times; {queries[0]} and {queries[1]} queries; "
        f"processor time {work[0]:.1f} and {work[1]:.1f} ms, {work[1] / work[0]:.2f} times"
    )


def moves(server):
    """Pairs of players make the same moves of today's game by turns. One of each pair is in 20 groups."""
    during, endings = [], []
    for pair in range(PAIRS):
        with Friend(server) as alone, Friend(server) as member:
            for _ in range(GROUPS):
                make_group(member)
            bot, _ = alone.sit(DAILY), member.sit(DAILY)
            for command in bot.careful(40) + bot.careless():
                order = (alone, member) if (pair + alone.seq) % 2 else (member, alone)
                seconds = {player: seconds_of_move(player, command) for player in order}
                during.append((seconds[alone], seconds[member]))
            endings.append(during.pop())
    for title, samples in (("A move", during), ("The move that ends a daily game", endings)):
        without, within = (median(side) * 1000 for side in zip(*samples, strict=True))
        yield (
            title,
            f"{without:.2f} and {within:.2f} ms, {within / without:.2f} times, over {len(samples)} pairs",
        )


def seconds_of_move(player, command):
    began = time.perf_counter()
    assert player.command(command)["type"] == "accepted"
    return time.perf_counter() - began


def measure():
    for backend, name in BACKENDS.items():
        with ExitStack() as stack:
            servers = [stack.enter_context(serving(backend)) for _ in SIZES]
            yield f"A group's page, 6 with a week and 200 with three years, {name}", pages(servers, stack)
            for title, result in moves(servers[1]):
                yield f"{title}, in no group and in {GROUPS}, {name}", result
