"""How many pushes a worker decodes while another worker's players move."""

import asyncio
import re

import httpx

from tests.benchmarks.rig import long_run, serving
from tests.benchmarks.wire import Wire
from tests.support.process import wait_until
from tests.support.server import Server

PLAYERS = 50
MOVES_EACH = 40


class Tab(Wire):
    """A player's second socket, which counts its pushes."""

    def __init__(self, player):
        self.token, self.run, self.seq, self.pushes = player.token, player.run, 0, 0

    def text_received(self, payload):
        if self._reply.done():
            self.pushes += 1
        else:
            super().text_received(payload)


def decoded_by(server):
    report = httpx.get(f"{server.url}/metrics", headers={"Authorization": "Bearer token"}, trust_env=False)
    return int(float(re.search(r"^blockfit_relayed_pushes_total (\S+)", report.text, re.M)[1]))


async def play(busy, other):
    players, residents = [Wire() for _ in range(PLAYERS)], [Wire() for _ in range(PLAYERS)]
    tab = Tab(players[0])
    for server, wires in ((busy, players), (other, [*residents, tab])):
        for wire in wires:
            await wire.connect(server.port)
            await wire.open()
    for placement in long_run("classic", 100)[:MOVES_EACH]:
        await asyncio.gather(*(wire.place(placement) for wire in players))
    await asyncio.to_thread(wait_until, lambda: tab.pushes == MOVES_EACH, "the tab's pushes")
    for wire in (*players, *residents, tab):
        wire.close()


def measure():
    with serving("postgres") as busy:
        env = busy.env | {"BLOCKFIT_METRICS_TOKEN": "token"}
        with Server(busy.folder / "other", env=env) as other:
            wait_until(lambda: len(busy.redis.client.client_list("pubsub")) == 2, "both to subscribe")
            asyncio.run(play(busy, other))
            yield (
                "Pushes that a worker decodes for players it does not serve",
                f"{decoded_by(other) - MOVES_EACH:,} of {(PLAYERS - 1) * MOVES_EACH:,}, "
                f"and all {MOVES_EACH} for one that it does",
            )
