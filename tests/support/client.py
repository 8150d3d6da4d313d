"""A player who speaks the protocol, over either transport."""

import contextlib
import json
import secrets
import uuid
from collections import deque

import httpx
from websockets.sync.client import connect

from tests.support import asgi_bridge
from tests.support.process import PATIENCE

TRANSPORTS = ("websocket", "http")


def http_client(url, headers=None):
    transport = asgi_bridge.Transport() if url == asgi_bridge.URL else None
    # Loading certificates is slow, and these servers speak plain HTTP.
    return httpx.Client(
        base_url=url, headers=headers, transport=transport, timeout=PATIENCE, verify=False, trust_env=False
    )


def fetch_cookie(url):
    """A new player's Cookie header."""
    with http_client(url) as http:
        response = http.get("/").raise_for_status()
    return "; ".join(header.partition(";")[0] for header in response.headers.get_list("set-cookie"))


class Client:
    """Keeps the `seq`, `last` and `state` of the run it last opened, so that commands continue its log.

    Give it another client's `cookie` to be the same player, or "" to have none. It connects on first
    use, and again after `disconnect()`. A command is an op's name or a (slot, row, col).
    """

    def __init__(self, url, transport="websocket", *, cookie=None, origin=None):
        self.url = url
        self.transport = transport
        self.cookie = fetch_cookie(url) if cookie is None else cookie
        self.headers = {name: value for name, value in (("Cookie", self.cookie), ("Origin", origin)) if value}
        self.http = http_client(url, self.headers)
        self.pushes = deque()
        self.run, self.seq, self.last, self.state = None, 0, "", None
        self._socket = None
        self._closing = contextlib.ExitStack()

    @property
    def socket(self):
        if self._socket is None:
            self._socket = self.open_socket("/ws/play/", max_size=None)
        return self._socket

    def open_socket(self, path, **options):
        """It closes at `disconnect()`."""
        if self.url == asgi_bridge.URL:
            return self._closing.enter_context(asgi_bridge.Socket(path, self.headers))
        address = f"ws{self.url.removeprefix('http')}{path}"
        options = {"open_timeout": PATIENCE, "close_timeout": 1, "max_queue": None} | options
        return self._closing.enter_context(
            connect(address, additional_headers=self.headers, proxy=None, **options)
        )

    def open(self, run=None, **fields):
        """Opens `run`, or else a new one: Classic on seed 7, unless the fields say otherwise."""
        if run is None and "fork" not in fields:
            fields = {"edition": "classic", "mode": "standard", "seed": 7} | fields
        return self.send({"type": "open", "run": run or str(uuid.uuid4()), **fields})

    def message(self, command, **fields):
        """The message that would continue the log with this command. Nothing is sent."""
        if isinstance(command, str):
            action = {"op": command}
        else:
            action = {"op": "place", **dict(zip(("slot", "row", "col"), command, strict=True))}
        chain = {"seq": self.seq + 1, "prev": self.last, "id": secrets.token_urlsafe(6)}
        return {"type": "command", "run": self.run, **chain, **action, **fields}

    def messages(self, commands):
        """A chain of messages, each continuing the one before. Nothing is sent."""
        chain, last = [], self.last
        for seq, command in enumerate(commands, self.seq + 1):
            chain.append(self.message(command, seq=seq, prev=last))
            last = chain[-1]["id"]
        return chain

    def command(self, command, **fields):
        """Sends one command and returns its reply, accepted or refused."""
        return self.send(self.message(command, **fields))

    def play(self, commands):
        """Sends commands that must all be accepted, and returns their replies."""
        chain, replies = self.messages(commands), []
        for start in range(0, len(chain), 50):
            replies += self.exchange(chain[start : start + 50])
        refusals = [reply for reply in replies if reply["type"] != "accepted"]
        assert not refusals, refusals[0]
        return replies

    def send(self, message):
        (reply,) = self.exchange([message])
        return reply

    def exchange(self, messages):
        """Sends messages without waiting, then returns their replies. A string is sent as it is."""
        texts = [message if isinstance(message, str) else json.dumps(message) for message in messages]
        if self.transport == "http":
            headers = {"Content-Type": "application/json"}
            response = self.http.post("/api/play/", content=f"[{','.join(texts)}]", headers=headers)
            return [self._track(reply) for reply in response.raise_for_status().json()]
        for text in texts:
            self.socket.send(text)
        return [self.next_reply() for _ in texts]

    def next_reply(self, timeout=PATIENCE):
        """The socket's next reply. Pushes on the way are kept in `pushes`."""
        while (message := json.loads(self.socket.recv(timeout))).get("push"):
            self.pushes.append(message)
        return self._track(message)

    def next_push(self, timeout=PATIENCE):
        """The oldest push not yet taken. The client follows it, as a second tab would."""
        push = self.pushes.popleft() if self.pushes else json.loads(self.socket.recv(timeout))
        assert push.get("push"), f"expected a push, got {push}"
        return self._track(push)

    def disconnect(self):
        self._closing.close()
        self._socket = None

    def close(self):
        self.disconnect()
        self.http.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def _track(self, reply):
        if reply["type"] == "session":
            self.run, self.seq, self.last, self.state = (
                reply[key] for key in ("run", "seq", "last", "state")
            )
        elif reply["type"] == "accepted" and reply["run"] == self.run and reply["seq"] > self.seq:
            self.seq, self.last, self.state = reply["seq"], reply["id"], reply.get("state")
        return reply
