"""Every limit on what a client may do, each well above real play. docs/protocol.md lists them.

Sizes always hold. Rates and socket counts are kept by each process, and BLOCKFIT_RATE_LIMITS=off lifts them.
"""

import re
import threading
import time
from collections import OrderedDict
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings

MESSAGE_BYTES = 16 * 1024
FRAME_BYTES = 256 * 1024
REQUEST_BYTES = 1024 * 1024
MESSAGES_PER_REQUEST = 5_000
RESPONSE_BYTES = 8 * 1024 * 1024
JSON_DEPTH = 16
QUEUED_MESSAGES = 1_000
UNREAD_BYTES = 4 * 1024 * 1024
COMMANDS_PER_RUN = 250_000
NAME_LENGTH = 24
DEVICES_PER_PLAYER = 20
IMPORT_BYTES = 64 * 1024 * 1024
IMPORT_EDITIONS = 50
IMPORT_RUNS = 50_000
IMPORT_ITEMS = 2_500_000
EDITION_BYTES = 1024 * 1024
TRANSFER_WAIT_SECONDS = 10
PAGES_AT_ONCE = 8
UPLOADS_AT_ONCE = 2
SOCKETS_PER_DEVICE = 32
SOCKETS_PER_ADDRESS = 2_500

_HOUR = 3600
_KEYS_REMEMBERED = 50_000
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


class Allowance:
    """A token bucket for each key: `most` at once, growing back in full over `seconds`."""

    def __init__(self, most: int, seconds: float, name: str = "") -> None:
        self.most = most
        self.message = f"The limit of {most:,} {name} has been reached. Try again later."
        self._per_second = most / seconds
        self._left: OrderedDict[object, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def take(self, key: object, cost: int = 1) -> bool:
        """Spends the cost if that much is left."""
        return self._spend(key, cost, may_owe=False) == 0

    def borrow(self, key: object, cost: int) -> float:
        """Spends the cost in any case, and returns the seconds to wait until it is covered."""
        return self._spend(key, cost, may_owe=True)

    def refund(self, key: object) -> None:
        self._spend(key, -1, may_owe=True)

    def _spend(self, key: object, cost: int, *, may_owe: bool) -> float:
        if not settings.RATE_LIMITS:
            return 0
        now = time.monotonic()
        with self._lock:
            left, then = self._left.pop(key, (self.most, now))
            left = min(self.most, left + (now - then) * self._per_second)
            self._left[key] = (left - cost if may_owe or left >= cost else left, now)
            if len(self._left) > _KEYS_REMEMBERED:
                self._left.popitem(last=False)
        return max(0, cost - left) / self._per_second


frames_per_socket = Allowance(5_000, 5)
work_per_device = Allowance(20_000, 50)
work_per_address = Allowance(60_000, 30)
new_runs = Allowance(1_000, _HOUR, "new runs an hour for one player")
forked_commands = Allowance(500_000, _HOUR, "commands copied into forks an hour for one player")
new_players = Allowance(1_000, _HOUR, "new players an hour from one address")
link_attempts = Allowance(60, 600, "wrong device links in ten minutes from one address")
new_races = Allowance(100, _HOUR, "new races an hour for one player")
replayed_commands = Allowance(2_000_000, _HOUR, "commands of shared replays an hour for one address")
live_frames = Allowance(1_000, 10, "updates of live pages in ten seconds for one address")
pictures = Allowance(120, 600, "preview pictures in ten minutes for one address")
new_links = Allowance(20, 600, "new device links in ten minutes")
transfers = Allowance(200, _HOUR, "imports and exports an hour from one address")


def address_key(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


def is_too_deep(json: str) -> bool:
    if json.count("[") + json.count("{") <= JSON_DEPTH:
        return False
    depth = 0
    for bracket in re.findall(r"[][{}]", _JSON_STRING.sub("", json)):
        depth += 1 if bracket in "[{" else -1
        if depth > JSON_DEPTH:
            return True
    return False
