"""A class on one process, with rate limits on and one address: joining, starting, and playing."""

import asyncio
import gc
import json
import os
import random
import re
import time
from contextlib import AsyncExitStack
from itertools import accumulate, pairwise
from pathlib import Path

import httpx

from game.players.identity import COOKIE_NAME
from tests.benchmarks.rig import BACKENDS, percentile, serving
from tests.benchmarks.wire import Wire
from tests.support.bot import Bot, careful_placement, careless_placement
from tests.support.friend import Friend
from tests.support.process import PATIENCE

SECONDS_BETWEEN_MOVES = 2
MOVES_EACH = 15
_CSRF = "c" * 32


class Follower(Wire):
    """A live page's socket. It notes when each update came, and its size."""

    def __init__(self, token=None):
        super().__init__()
        self.token, self.updates = token or self.token, []
        self._news = asyncio.Event()

    def text_received(self, payload):
        self.updates.append((time.perf_counter(), payload))
        self._news.set()

    async def until_it_has(self, key):
        """Returns when the first update with that key in its data came, and the value."""
        while not (found := [update for update in self.updates if f'"{key}":'.encode() in update[1]]):
            self._news.clear()
            await asyncio.wait_for(self._news.wait(), PATIENCE)
        return found[0][0], json.loads(found[0][1])["data"][key]

    def bytes_since(self, moment):
        return sum(len(payload) for at, payload in self.updates if at > moment)


class Phone:
    def __init__(self, server, race):
        self.port, self.race, self.wire = server.port, race, Wire()
        self.lobby, self.rivals = Follower(self.wire.token), Follower(self.wire.token)
        self.rivals_feed = race.replace("/race/", "/feed/rivals/")
        self.http = httpx.AsyncClient(
            base_url=server.url,
            headers={"Cookie": f"{COOKIE_NAME}={self.wire.token}; blockfit_csrf={_CSRF}"},
            limits=httpx.Limits(max_connections=6),  # As a browser.
            timeout=PATIENCE,
            trust_env=False,
            verify=False,  # There is no TLS, and loading certificates is slow.
        )
        self._cached = set()

    async def load(self, path):
        """A page, with the files that it names and that this phone has not had yet."""
        page = (await self.http.get(path)).raise_for_status().text
        files = set(re.findall(r'(?:href|src)="(/static/[^"]+)"', page)) - self._cached
        self._cached |= files
        for response in await asyncio.gather(*map(self.http.get, files)):
            response.raise_for_status()
        return page

    async def join(self, name):
        await self.load(self.race)
        form = {"csrfmiddlewaretoken": _CSRF, "action": "join", "name": name}
        assert (await self.http.post(self.race, data=form)).status_code == 302
        await self.load(self.race)
        await self.lobby.connect(self.port, f"/ws/feed{self.race}")

    async def go_to_game(self, is_polling):
        """As the browser does. Returns when its game page had loaded, and when it could move."""
        await self.lobby.until_it_has("playsNext")
        self.lobby.close()
        assert '"start":' in await self.load(f"{self.race}?ready"), "The countdown was over."
        loaded = time.perf_counter()
        if is_polling:
            self.polling = asyncio.create_task(self._poll_forever())
        else:
            await self.rivals.connect(self.port, f"/ws{self.rivals_feed}")
        dealt, game = await self.rivals.until_it_has("game")
        self.wire.run, self.seed = game["run"], game["seed"]
        await self.wire.connect(self.port)
        assert json.loads(await self.wire.ask(json.dumps({"type": "open", "run": self.wire.run})))["seq"] == 0
        return loaded, dealt

    async def _poll_forever(self):
        while True:
            answer = (await self.http.get(self.rivals_feed)).raise_for_status()
            self.rivals.text_received(answer.content)
            data, now = answer.json()["data"], answer.json()["now"]
            wait = max(1000, data.get("pollAfter", 0) * random.uniform(0.8, 1.2))
            await asyncio.sleep(min(wait, data["until"] - now if data["until"] > now else wait) / 1000)

    async def play(self, plan, moves):
        loop = asyncio.get_running_loop()
        due = loop.time() + random.uniform(0, SECONDS_BETWEEN_MOVES)
        for placement, points in plan:
            await asyncio.sleep(due - loop.time())
            sent = time.perf_counter()
            reply = await self.wire.place(placement)
            assert reply.startswith(b'{"type":"accepted"'), reply
            moves.append((sent, time.perf_counter(), points))
            due += SECONDS_BETWEEN_MOVES


def plan_for(seed):
    """Placements with their points. The first two are random, so that the ranking keeps changing."""
    bot, scores = Bot("classic", seed, "pure"), [0]
    while len(bot.commands) < MOVES_EACH and not bot.run.over:
        edition, position = bot.edition, bot.run.position
        is_early = len(bot.commands) < 2
        bot.play(
            careless_placement(edition, position, random)
            if is_early
            else careful_placement(edition, position)
        )
        scores.append(bot.run.position.score)
    return list(zip(bot.commands, (after - before for before, after in pairwise(scores)), strict=True))


def processor_seconds(server):
    fields = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def delays_to_screen(screen, moves):
    """Every move scores, so it is on the screen once the room's total has its points and all earlier ones."""
    totals = [
        (at, int(found[1]))
        for at, payload in screen.updates
        if (found := re.search(rb'data-points=\\"(\d+)', payload))
    ]
    needed = accumulate(points for _, _, points in moves)
    return [
        next(at for at, total in totals if total >= points) - sent
        for (sent, _, _), points in zip(moves, needed, strict=True)
    ]


async def lesson(server, host, players, is_polling):
    """Returns the server's share of a core during play, and the figures in words."""
    race = host.post("/races/", edition="classic", hosted="on", seats=players).headers["location"]
    screen, watcher = Follower(), Follower()
    await screen.connect(server.port, race.replace("/race/", "/ws/feed/room-screen/"))
    await watcher.connect(server.port, f"/ws/feed{race}")
    async with AsyncExitStack() as stack:
        phones = [Phone(server, race) for _ in range(players)]
        for phone in phones:
            await stack.enter_async_context(phone.http)
        gc.disable()  # This process's own pauses would count as the server's.
        began, used = time.perf_counter(), processor_seconds(server)
        await asyncio.gather(*(phone.join(f"Pupil {number}") for number, phone in enumerate(phones)))
        joining, joining_work = time.perf_counter() - began, processor_seconds(server) - used
        assert host.post(race, action="start").status_code == 302
        go = time.perf_counter() + host.poll(race)["data"]["until"] / 1000 - time.time()
        loaded, dealt = zip(
            *await asyncio.gather(*(each.go_to_game(is_polling) for each in phones)), strict=True
        )

        plans, moves = [plan_for(phone.seed) for phone in phones], []
        began, used = time.perf_counter(), processor_seconds(server)
        await asyncio.gather(*(phone.play(plan, moves) for phone, plan in zip(phones, plans, strict=True)))
        seconds, used = time.perf_counter() - began, processor_seconds(server) - used
        gc.enable()
        racing = max(phone.rivals.bytes_since(began) for phone in phones) / seconds
        watching = watcher.bytes_since(began) / seconds
        await asyncio.sleep(2)  # For the last moves to reach the screen.
        for phone in phones:
            if is_polling:
                assert phone.polling.cancel(), phone.polling.exception()
            else:
                phone.rivals.close()
        for wire in (screen, watcher, *(phone.wire for phone in phones)):
            wire.close()
    to_screen = percentile(delays_to_screen(screen, moves), 0.95)
    reply = percentile([answered - sent for sent, answered, _ in moves], 0.99)
    return used / seconds, (
        f"all joined in {joining:.1f} s, for {joining_work:.1f} s of the server's processor time; "
        f"the last game page was loaded {go - max(loaded):.1f} s before the start; the first could move "
        f"{min(dealt) - go:.2f} s after it, and the last {max(dealt) - min(dealt):.2f} s after the first; "
        f"{len(moves):,} moves, to the screen p95 "
        f"{to_screen * 1000:.0f} ms, reply p99 {reply * 1000:.0f} ms; "
        f"at most {racing / 1000:.1f} KB a second "
        f"to a racer and {watching / 1000:.1f} to a watcher; {used / seconds:.1%} of a core"
    )


def measure():
    for backend, name in BACKENDS.items():
        with serving(backend, rate_limits="on") as server, Friend(server) as host:
            loads = []
            for players, is_polling in ((10, False), (100, False), (100, True)):
                load, figures = asyncio.run(lesson(server, host, players, is_polling))
                loads.append(load)
                yield f"A room of {players}{' that polls' if is_polling else ''}, {name}", figures
            yield f"Ten times the players, {name}", f"{loads[1] / loads[0]:.1f} times the processor time"
