"""The short path takes only what it fully understands. Another library makes the frames."""

import socket

import pytest
from twisted.internet import tcp
from twisted.internet.protocol import Protocol
from twisted.internet.testing import MemoryReactor
from websockets.frames import Frame, Opcode

from blockfit_site.daphne.short_path import lone_text, write_at_once
from tests.support.flood import frame


@pytest.mark.parametrize("length", [0, 1, 3, 4, 5, 125, 126, 127, 4000])
def test_a_whole_text_frame_gives_its_payload_and_no_part_of_one_does(length):
    payload = bytes(index % 128 for index in range(length))
    whole = frame(payload)
    assert lone_text(whole) == payload
    assert all(lone_text(whole[:end]) is None for end in range(len(whole)))
    assert lone_text(whole + whole) is None


@pytest.mark.parametrize(
    "data",
    [
        frame(b"{}", fin=False),
        frame(b"{}", Opcode.CONT),
        frame(b"{}", Opcode.BINARY),
        frame(b"{}", Opcode.PING),
        frame("é".encode()),
        frame(b"\xff"),
        frame(b"x" * 70_000),
        Frame(Opcode.TEXT, b"not masked").serialize(mask=False),
        b"\xc1" + frame(b"a reserved bit")[1:],
        b"\x81\xfe\x00\x02\x00\x00\x00\x00{}",  # A length in more bytes than it needs.
    ],
    ids=lambda data: f"{data[0]:x}-{len(data)}",
)
def test_anything_else_is_left_to_autobahn(data):
    assert lone_text(data) is None


def test_what_the_socket_cannot_take_at_once_follows_in_order():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.settimeout(10)
        transport = tcp.Connection(ours, Protocol(), MemoryReactor())
        transport.connected = True
        write_at_once(transport, b"first")
        assert theirs.recv(100) == b"first"

        long = bytes(range(256)) * 10_000
        write_at_once(transport, long)
        received = theirs.recv(len(long))  # The socket has room again, while Twisted holds the rest.
        write_at_once(transport, b"last")
        while len(received) < len(long) + 4:
            transport.doWrite()
            received += theirs.recv(len(long))
        assert received == long + b"last"
