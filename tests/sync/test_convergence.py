"""The browser's real sync code, run by Node, against a real server over a network that does its worst.

For a longer search: SYNC_EXAMPLES=2000 pytest tests/sync
"""

import json
import os
import subprocess
from collections import deque
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from game.players.identity import COOKIE_NAME, new_token
from tests.support.client import Client
from tests.support.programs import require_program
from tests.support.width import by_width

EXAMPLES = int(os.environ.get("SYNC_EXAMPLES", by_width(6, 18)))
MOST_ROUNDS = 40
LAYOUTS = {
    "two devices": {"one": "phone", "other": "laptop"},
    "two tabs": {"one": "laptop", "other": "laptop"},
    "two tabs and a device": {"one": "laptop", "other": "laptop", "third": "phone"},
}

any_tab = st.integers(0, 5)
some = st.integers(1, 6)


class Wire:
    """What is on its way between one tab and the server."""

    def __init__(self, url, cookie):
        self.socket = Client(url, cookie=cookie)
        self.requests, self.replies = deque(), deque()

    def pushes(self):
        self.socket.send({"type": "nothing"})  # Its refusal comes after any push that is due.
        return self.socket.pushes


class Network(RuleBasedStateMachine):
    def __init__(self, node, url, devices):
        super().__init__()
        self.node, self.devices = node, devices
        cookie = f"{COOKIE_NAME}={new_token()}"
        self.server = Client(url, cookie=cookie)
        self.wires = {name: Wire(url, cookie) for name in devices}
        self.ever_sent, self.records = [], {}
        self.run = self.server.open()["run"]
        self.tell("reset")
        for name in devices:
            self.load(name)
            self.exchange(name)

    def tell(self, *action):
        print(json.dumps(action), file=self.node.stdin, flush=True)
        self.seen = json.loads(self.node.stdout.readline())
        for name, tab in self.seen["tabs"].items():
            self.wires[name].requests += tab["sent"]
            self.ever_sent += tab["sent"]

    def name(self, tab):
        return list(self.devices)[tab % len(self.devices)]

    def load(self, name):
        self.tell("load", name, self.devices[name], self.server.open(self.run) | {"age": 0})

    def serve(self, name, count):
        wire = self.wires[name]
        for _ in range(min(count, len(wire.requests))):
            wire.replies.append(wire.socket.send(wire.requests.popleft()))

    def answer(self, name, count):
        replies = self.wires[name].replies
        for _ in range(min(count, len(replies))):
            self.tell("reply", name, replies.popleft())

    def exchange(self, name):
        wire = self.wires[name]
        for _ in range(MOST_ROUNDS):
            self.serve(name, len(wire.requests))
            self.answer(name, len(wire.replies))
        assert not wire.requests, "the tab never stops sending"

    def empty(self, name):
        self.wires[name].requests.clear()
        self.wires[name].replies.clear()

    @rule(tab=any_tab, choices=st.lists(st.integers(0, 200), min_size=1, max_size=3))
    def place(self, tab, choices):
        for choice in choices:
            self.tell("place", self.name(tab), choice)

    @rule(tab=any_tab, op=st.sampled_from(["undo", "redo", "hint", "restart"]))
    def give_another_command(self, tab, op):
        self.tell("command", self.name(tab), op)

    @rule(tab=any_tab, action=st.sampled_from(["beat", "follow", "reopen", "tick", "newGame"]))
    def live(self, tab, action):
        self.tell(action, self.name(tab))

    @rule(tab=any_tab, requests=some, replies=st.integers(0, 6))
    def deliver_some(self, tab, requests, replies):
        self.serve(self.name(tab), requests)
        self.answer(self.name(tab), replies)

    @rule(tab=any_tab)
    def deliver_all(self, tab):
        self.exchange(self.name(tab))

    @rule(tab=any_tab)
    def drop_all_in_flight(self, tab):
        self.empty(self.name(tab))
        self.tell("cut", self.name(tab))

    @rule(back=st.integers(1, 12))
    def deliver_late_or_again(self, back):
        self.server.send(self.ever_sent[-min(back, len(self.ever_sent))])

    @rule(tab=any_tab, fate=st.sampled_from(["deliver", "drop", "repeat", "overtake"]))
    def handle_a_push(self, tab, fate):
        if pushes := self.wires[self.name(tab)].pushes():
            push = pushes.pop() if fate == "overtake" else pushes[0] if fate == "repeat" else pushes.popleft()
            if fate != "drop":
                self.tell("push", self.name(tab), push)

    @rule(tab=any_tab)
    def crash_and_reload(self, tab):
        self.empty(self.name(tab))
        self.load(self.name(tab))

    @invariant()
    def best_and_stars_never_drop(self):
        for name, tab in self.seen["tabs"].items():
            now = tab["record"]
            before = self.records.get(name, now)
            assert now["best"] >= before["best"]
            assert set(now["stars"]) >= set(before["stars"])
            self.records[name] = now

    @invariant()
    def nothing_is_reported_lost_or_refused(self):
        assert {notice["kind"] for notice in self.seen["notices"]} <= {"forked"}

    def teardown(self):
        try:
            self.mend()
            self.check_convergence()
        finally:
            for client in (self.server, *(wire.socket for wire in self.wires.values())):
                client.close()

    def mend(self):
        """Only what a page does by itself: its timers and its heartbeat. No push arrives."""
        for _ in range(3):
            self.tell("tick")
            for name in self.devices:
                self.exchange(name)
                self.tell("beat", name)
                self.exchange(name)

    def check_convergence(self):
        runs = {self.run} | {message["run"] for message in self.ever_sent}
        sessions = {run: self.server.open(run, since=0) for run in runs}
        logs = [[entry["id"] for entry in session.get("commands", [])] for session in sessions.values()]
        assert all(len(set(log)) == len(log) for log in logs), "a command was applied twice"
        assert set(self.seen["placed"]) <= set().union(*logs), "a placement was lost"
        for tab in self.seen["tabs"].values():
            session = sessions[tab["run"]]
            assert (tab["last"], tab["state"]) == (session["last"], session["state"])
            assert (tab["saveState"], tab["outbox"]) == ("saved", 0)
        self.nothing_is_reported_lost_or_refused()


@pytest.fixture(scope="module")
def node():
    command = [require_program("node"), Path(__file__).with_name("tabs.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process


@pytest.mark.parametrize("layout", LAYOUTS)
def test_clients_converge_and_lose_no_placement_whatever_the_network_does(node, sqlite_server, layout):
    run_state_machine_as_test(
        lambda: Network(node, sqlite_server.url, LAYOUTS[layout]),
        settings=settings(
            max_examples=EXAMPLES,
            stateful_step_count=40,
            deadline=None,
            database=None,
            derandomize="SYNC_EXAMPLES" not in os.environ,
            suppress_health_check=list(HealthCheck),
        ),
    )


def test_a_move_is_kept_when_another_tab_has_forked_the_moves_before_it(node, sqlite_server):
    network = Network(node, sqlite_server.url, LAYOUTS["two tabs"])
    network.place(0, [0])
    network.place(1, [1])
    network.deliver_all(1)
    assert [notice["kind"] for notice in network.seen["notices"]] == ["forked"]
    network.place(0, [0])
    network.crash_and_reload(0)
    network.teardown()
