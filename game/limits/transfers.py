"""Shares out the few imports and exports that a process runs at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils.translation import gettext as _

from game.caller import Caller
from game.errors import OverLimit
from game.limits import allowances, sizes

_running: set[str] = set()
_changed = threading.Condition()


@contextmanager
def transfer_turn(caller: Caller) -> Iterator[None]:
    """An address runs one at a time, so it cannot keep the others waiting."""
    allowances.transfers.spend(caller.address)
    key = caller.address if settings.RATE_LIMITS else caller.token_hash

    def has_room() -> bool:
        return key not in _running and len(_running) < sizes.TRANSFERS_AT_ONCE

    with _changed:
        if not _changed.wait_for(has_room, sizes.TRANSFER_WAIT_SECONDS):
            raise OverLimit(_("The server is busy with another import or export. Try again in a minute."))
        _running.add(key)
    try:
        yield
    finally:
        with _changed:
            _running.remove(key)
            _changed.notify_all()
