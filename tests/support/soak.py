"""Players who move, link, import, export, delete and hang up at random, while the services restart."""

import random
import re
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
from websockets.exceptions import WebSocketException

from tests.server.forms import logs_of, new_cookie, submit, upload
from tests.support.client import Client
from tests.support.erasing import erase
from tests.support.export_files import export_file, ordinary_run
from tests.support.postgres_server import PostgresServer
from tests.support.process import HOST, wait_until
from tests.support.redis_server import RedisServer
from tests.support.server import Server
from tests.support.workers import workers_of

# How long after a restart a request may still meet a dead connection.
_RECOVERY_SECONDS = 5
_COUNTED = ("moves", "links", "imports", "exports", "deletions", "hang-ups")


class Device:
    """Remembers every move that the server accepted from it, until it learns of a deletion."""

    def __init__(self, soak, seed):
        self.soak, self.rng = soak, random.Random(seed)
        self.client = Client(soak.server.url, self.rng.choice(["websocket", "http"]), cookie=new_cookie())
        self.client.http.event_hooks = {"request": [soak.note_request], "response": [soak.note_response]}
        self.partner, self.accepted, self.file = self, {}, None

    def live(self):
        actions = {self.move: 20, self.new_run: 4, self.browse: 3, self.hang_up: 3, self.link: 3}
        actions |= {self.export: 2, self.import_file: 2, self.fork: 1, self.delete: 1}
        while not self.soak.is_over.wait(self.rng.uniform(0, 0.05)):
            (action,) = self.rng.choices(list(actions), list(actions.values()))
            try:
                action()
            except (httpx.HTTPError, WebSocketException, OSError):
                self.client.disconnect()

    def move(self):
        if self.client.run not in self.accepted:
            self.new_run()
            return
        self._heard(self.client.open(self.client.run))
        for reply in self.client.exchange(self.client.messages(["hint"] * self.rng.randint(1, 5))):
            if self._heard(reply) and reply["run"] in self.accepted:
                self.accepted[reply["run"]].add(reply["id"])
                self.soak.done["moves"] += 1

    def new_run(self):
        if self._heard(self.client.open(seed=self.rng.randrange(5))):
            self.accepted[self.client.run] = set()

    def fork(self):
        source = self.client.run
        if source in self.accepted and self._heard(
            self.client.open(fork={"run": source, "seq": self.client.seq})
        ):
            self.accepted[self.client.run] = set()

    def browse(self):
        self.client.http.get(self.rng.choice(["/", "/runs/", "/statistics/", "/data/", "/daily/classic/"]))

    def hang_up(self):
        self.client.disconnect()
        head = f"HTTP/1.1\r\nHost: {HOST}\r\nCookie: {self.client.cookie}\r\n"
        half_an_upload = f"POST /data/import/ {head}Content-Length: 2000000\r\n\r\n--"
        request = self.rng.choice([f"GET /runs/ {head}\r\n", f"GET /data/export/ {head}\r\n", half_an_upload])
        with socket.create_connection((HOST, self.soak.server.port)) as connection:
            connection.sendall(request.encode())
            time.sleep(self.rng.uniform(0, 0.01))
        self.soak.done["hang-ups"] += 1

    def link(self):
        if found := re.search(r"/link/[a-z0-9]{10}/", submit(self.partner.client, "/data/link/").text):
            answer = submit(self.client, found[0])
            self.soak.done["links"] += answer.is_redirect and "afresh" not in answer.headers["Location"]

    def export(self):
        self.file = self.client.http.get("/data/export/").raise_for_status().content
        self.soak.done["exports"] += 1

    def import_file(self):
        is_own = self.file and self.rng.random() < 0.5
        runs = (
            [] if is_own else [ordinary_run(self.rng.randrange(1000)) for _ in range(self.rng.randint(1, 20))]
        )
        if upload(self.client, self.file if is_own else export_file(runs)).is_success:
            self.accepted |= {run["run"]: {command[0] for command in run["commands"]} for run in runs}
            self.soak.done["imports"] += 1

    def delete(self):
        self.soak.done["deletions"] += submit(self.client, "/data/delete/").is_redirect
        self.new_run()

    def lost_moves(self):
        self.client.disconnect()
        self.new_run()  # It may have a deletion to hear of.
        assert self.client.open()["type"] == "session", "A device could no longer play."
        logs = logs_of(self.client)
        return {run: lost for run, ids in self.accepted.items() if (lost := ids - set(logs.get(run, ())))}

    def _heard(self, reply):
        """Whether it was accepted. A revoked browser erases its copy."""
        code = reply.get("code")
        if code == "revoked":
            self.soak.deleted_runs.update(self.accepted)
            self.accepted, self.file = {}, None
            self._take_cookie(erase(self.client))
        elif code == "unavailable":
            self.soak.note_fault("unavailable", time.monotonic())
        elif code == "unknown_run" and reply["run"] in self.accepted:
            self.soak.faults.append(f"unknown_run for {reply['run']}")
        return code is None

    def _take_cookie(self, cookie):
        if cookie:
            client = self.client
            client.cookie = client.headers["Cookie"] = client.http.headers["Cookie"] = cookie
            client.disconnect()


class Soak:
    def __init__(self, server):
        self.server, self.is_over = server, threading.Event()
        self.done, self.faults, self.deleted_runs = Counter(), [], set()
        self._outage_ends = 0.0

    def note_request(self, request):
        request.extensions["began"] = time.monotonic()

    def note_response(self, response):
        if response.status_code >= 500:
            request = response.request
            self.note_fault(f"{response.status_code} for {request.url.path}", request.extensions["began"])

    def note_fault(self, fault, began):
        if began > self._outage_ends:
            self.faults.append(fault)

    def run(self, *, seed, households, restarts, seconds_between):
        """Returns everything that went wrong."""
        rng = random.Random(seed)
        devices = [Device(self, rng.random()) for _ in range(2 * households)]
        for one, other in zip(devices[::2], devices[1::2], strict=True):
            one.partner, other.partner = other, one
        with ThreadPoolExecutor(len(devices)) as pool:
            lives = [pool.submit(device.live) for device in devices]
            try:
                self._restart_services(restarts, seconds_between)
                # A busy machine gets less done in that time.
                wait_until(lambda: all(self.done[name] for name in _COUNTED), f"each of {_COUNTED}")
            finally:
                self.is_over.set()
            for life in lives:
                life.result()
        wait_until(
            lambda: not self.server.sql("SELECT 1 FROM game_task"), "abandoned tasks to be finished", 90
        )
        self.faults += [f"lost moves: {lost}" for device in devices if (lost := device.lost_moves())]
        for device in devices:
            device.client.close()
        return self.faults + self._faults_left_behind()

    def _restart_services(self, restarts, seconds_between):
        for _ in range(restarts):
            time.sleep(seconds_between / 2)
            self.server.redis.restart()
            time.sleep(seconds_between / 2)
            self._outage_ends = float("inf")
            self.server.postgres.restart()
            # A merge that it cut short waits for its hold to end.
            self._outage_ends = time.monotonic() + _RECOVERY_SECONDS
            time.sleep(_RECOVERY_SECONDS)
        time.sleep(seconds_between)

    def _faults_left_behind(self):
        server, owned = self.server, "SELECT player_id FROM game_device WHERE player_id IS NOT NULL"
        with suppress(TimeoutError):
            wait_until(lambda: not self._connections_in_use(), "connections to come back", 20)
        found = {
            "deadlocks": server.postgres.log.count("deadlock detected"),
            "deleted runs": self.deleted_runs & {run for (run,) in server.sql("SELECT uuid FROM game_run")},
            "players with no device": server.sql(f"SELECT id FROM game_player WHERE id NOT IN ({owned})"),
            "busy players": server.sql("SELECT id FROM game_player WHERE is_busy"),
            "leaked connections": self._connections_in_use(),
            "differences": server.manage("verify", check=False).stderr,
        }
        return [f"{name}: {fault}" for name, fault in found.items() if fault]

    def _connections_in_use(self):
        """Besides the one that each worker's writer keeps."""
        reports = [self.server.folder / f"pool-{pid}" for pid in workers_of(self.server)]
        assert len(reports) == 2
        return sum(max(0, int(report.read_text()) - 1) for report in reports)


def soak(folder, **options):
    """Returns what went wrong, and how much was done."""
    env = {
        "BLOCKFIT_RATE_LIMITS": "off",
        "PYTHONPATH": str(Path(__file__).with_name("pool_report")),
        "POOL_REPORT_FOLDER": str(folder),
    }
    with (
        PostgresServer() as postgres,
        RedisServer(folder / "redis") as redis,
        Server(folder, postgres=postgres, redis=redis, env=env, args=["--workers", "2"]) as server,
    ):
        soaking = Soak(server)
        faults = soaking.run(**options)
        return faults + re.findall(
            r"Upkeep of .*|A message could not be committed.*", server.log
        ), soaking.done
