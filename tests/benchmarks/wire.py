"""A websocket client that costs almost nothing, so that on two cores it is the server that gets measured."""

import asyncio
import base64
import json
import os
import secrets
import uuid

from tests.support.process import HOST, PATIENCE

_TEXT, _PING, _PONG = 1, 9, 10


class Wire(asyncio.Protocol):
    """One player with one run, who waits for each reply."""

    def __init__(self):
        self.token, self.run, self.seq = secrets.token_urlsafe(32), str(uuid.uuid4()), 0

    async def connect(self, port, path="/ws/play/"):
        loop = asyncio.get_running_loop()
        self._received, self._is_open, self._reply = b"", False, loop.create_future()
        self._transport, _ = await loop.create_connection(lambda: self, HOST, port)
        self._transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\nSec-WebSocket-Version: 13\r\n"
            f"Cookie: blockfit_player={self.token}\r\n\r\n".encode()
        )
        handshake = await asyncio.wait_for(self._reply, PATIENCE)
        if b" 101 " not in handshake:
            raise ConnectionError(handshake)

    async def open(self):
        reply = json.loads(
            await self.ask(json.dumps({"type": "open", "run": self.run, "edition": "classic", "seed": 7}))
        )
        if (reply["type"], reply["seq"]) != ("session", self.seq):
            raise AssertionError(reply)

    def place(self, placement):
        slot, row, col = placement
        self.seq += 1
        prev = f"c{self.seq - 1}" if self.seq > 1 else ""
        return self.ask(
            f'{{"type":"command","run":"{self.run}","seq":{self.seq},"prev":"{prev}","id":"c{self.seq}",'
            f'"op":"place","slot":{slot},"row":{row},"col":{col},"ms":{self.seq * 900}}}'
        )

    def ask(self, text):
        self._reply = asyncio.get_running_loop().create_future()
        self._send(_TEXT, text.encode())
        return self._reply

    def close(self):
        self._transport.close()

    def data_received(self, data):
        self._received += data
        if not self._is_open:
            handshake, self._is_open, rest = self._received.partition(b"\r\n\r\n")
            if not self._is_open:
                return
            self._received = rest
            self._reply.set_result(handshake)
        while len(held := self._received) >= 2:
            start = {126: 4, 127: 10}.get(held[1], 2)
            length = int.from_bytes(held[2:start]) if start > 2 else held[1]
            if len(held) < start + length:
                return
            payload, self._received = held[start : start + length], held[start + length :]
            if held[0] & 15 == _PING:
                self._send(_PONG, payload)
            elif held[0] & 15 == _TEXT:
                self.text_received(payload)

    def text_received(self, payload):
        self._reply.set_result(payload)

    def connection_lost(self, error):
        if not self._reply.done():
            self._reply.set_exception(ConnectionError("the server closed the socket"))

    def _send(self, opcode, payload):
        length = bytes([128 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
        self._transport.write(bytes([128 | opcode]) + length + bytes(4) + payload)  # A mask of zeros.
