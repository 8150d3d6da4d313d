"""A short path for the usual websocket traffic. Anything else still goes through Autobahn and Twisted.

Their general paths cost a move as much as judging and saving it does.
"""

from collections.abc import Callable
from typing import Any

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_LENGTH_FOLLOWS = 126
_MASK_BYTES = 4


def lone_text(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one valid frame from a client, with a whole ASCII message in it."""
    if len(data) < 2 or data[0] != _WHOLE_TEXT or not _MASKED <= data[1] <= _MASKED + _LENGTH_FOLLOWS:
        return None
    start, length = 2, data[1] - _MASKED
    if length == _LENGTH_FOLLOWS:
        start, length = 4, int.from_bytes(data[2:4])
        if length < _LENGTH_FOLLOWS:
            return None
    mask, masked = data[start : start + _MASK_BYTES], data[start + _MASK_BYTES :]
    if len(data) != start + _MASK_BYTES + length:
        return None
    key = (mask * (length // _MASK_BYTES + 1))[:length]
    payload = (int.from_bytes(masked) ^ int.from_bytes(key)).to_bytes(length)
    return payload if payload.isascii() else None


def shorten_reading(protocol: Any, note_frame: Callable[[], None]) -> None:
    parse = protocol.dataReceived

    def receive(data: bytes) -> None:
        is_between_messages = not (protocol.data or protocol.inside_message or protocol.current_frame)
        # While a ping is out, Autobahn must see that the socket lives.
        is_plain = protocol.state == protocol.STATE_OPEN and not protocol.autoPingTimeoutCall
        payload = lone_text(data) if is_between_messages and is_plain else None
        if payload is None:
            parse(data)
        else:
            note_frame()
            protocol.onMessage(payload, False)

    protocol.dataReceived = receive


def write_at_once(transport: Any, data: bytes) -> None:
    """Twisted would first ask the event loop whether the socket has room, which it nearly always has."""
    is_idle = transport.connected and not (transport.dataBuffer or transport._tempDataBuffer)
    sent = transport.writeSomeData(data) if is_idle else 0
    if rest := data[sent:] if isinstance(sent, int) else data:  # Twisted will meet the same error.
        transport.write(rest)
