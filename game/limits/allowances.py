"""How often things may be done. Each process counts for itself, and BLOCKFIT_RATE_LIMITS=off lifts these."""

import threading
import time
from collections import OrderedDict

from django.conf import settings

from game.errors import OverLimit
from game.formats import Words, counted
from game.limits import refusals

_HOUR = 3600
_KEYS_REMEMBERED = 50_000


class Allowance:
    """A token bucket for each key: `most` at once, growing back in full over `seconds`."""

    def __init__(self, most: int, seconds: float, refusal: Words = "", *, is_always_on: bool = False) -> None:
        self.most, self._is_always_on = most, is_always_on
        self._refusal = counted(refusal, most)
        self._per_second = most / seconds
        self._left: OrderedDict[object, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    @property
    def message(self) -> str:
        return str(self._refusal)

    def take(self, key: object, cost: int = 1) -> bool:
        """Spends the cost if that much is left."""
        return self._spend(key, cost, may_owe=False) == 0

    def spend(self, key: object, cost: int = 1) -> None:
        """Like `take`, but raises OverLimit."""
        if not self.take(key, cost):
            raise OverLimit(self._refusal)

    def borrow(self, key: object, cost: int) -> float:
        """Spends the cost in any case, and returns the seconds to wait until it is covered."""
        return self._spend(key, cost, may_owe=True)

    def refund(self, key: object) -> None:
        self._spend(key, -1, may_owe=True)

    def pass_on(self, key: object, heir: object) -> None:
        """The heir has spent what the key had, as well as its own."""
        spent = self.borrow(key, self.most) * self._per_second
        self.borrow(heir, round(spent))

    def _spend(self, key: object, cost: int, *, may_owe: bool) -> float:
        if not (settings.RATE_LIMITS or self._is_always_on):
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
new_runs = Allowance(1_000, _HOUR, refusals.NEW_RUNS)
forked_commands = Allowance(500_000, _HOUR, refusals.FORKED_COMMANDS)
forked_from_address = Allowance(2_500_000, _HOUR, refusals.FORKED_FROM_ADDRESS)
imported_commands = Allowance(10_000_000 * settings.STORAGE_MULTIPLE, 24 * _HOUR, refusals.IMPORTED_COMMANDS)
new_editions = Allowance(1_000, 24 * _HOUR, refusals.NEW_EDITIONS)
new_players = Allowance(1_000, _HOUR, refusals.NEW_PLAYERS)
link_attempts = Allowance(60, 600, refusals.LINK_ATTEMPTS)
key_attempts = Allowance(60, 600, refusals.KEY_ATTEMPTS)
codes_per_browser = Allowance(20, 600)
codes_per_address = Allowance(300, _HOUR)
new_races = Allowance(100, _HOUR, refusals.NEW_RACES)
own_puzzles = Allowance(600, _HOUR, refusals.OWN_PUZZLES)
replayed_commands = Allowance(2_000_000, _HOUR, refusals.REPLAYED_COMMANDS)
live_updates = Allowance(1_000, 10, refusals.LIVE_UPDATES)
shared_updates = Allowance(3_000, 10, refusals.SHARED_UPDATES)
# Of one room. Beyond it nobody is refused: polls share a reading.
polled_rows = Allowance(2_000, 20, is_always_on=True)
pictures = Allowance(120, 600, refusals.PICTURES)
new_links = Allowance(20, 600, refusals.NEW_LINKS)
new_keys = Allowance(20, 600, refusals.NEW_KEYS)
transfers = Allowance(200, _HOUR, refusals.TRANSFERS)


def note_players_merged(source_key: str, target_key: str) -> None:
    """Linking to a new player must not make an allowance whole again."""
    for allowance in (new_runs, forked_commands, new_races):
        allowance.pass_on(source_key, target_key)
