"""What each worker does in the background: it finishes abandoned tasks, prunes and makes backups."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache

from django.db import Error, connection

from game.backup.scheduled.schedule import TICK_SECONDS, Schedule
from game.limits import sizes
from game.players.pruning import prune
from game.players.transfer.finishing import finish_abandoned
from game.store.database.waiting import statement_deadline
from game.store.site.setup_problems import share_problems
from game.store.tasks import State

logger = logging.getLogger(__name__)


@cache
def start_upkeep() -> None:
    """Only the first call does anything."""
    # A player waits for a merge, so it never queues behind a long deletion.
    _repeat("merges", 2, lambda: finish_abandoned(State.MERGING))
    _repeat("deletions", 5, lambda: finish_abandoned(State.STAGING, State.DELETING))
    _repeat("set-up problems", 1, share_problems)
    _repeat("pruning", 3600, prune)
    _repeat("backups", TICK_SECONDS, Schedule().tick)


def _repeat(name: str, seconds: float, work: Callable[[], object]) -> None:
    def forever() -> None:
        while True:
            try:
                with statement_deadline(sizes.TRANSFER_STATEMENT_SECONDS):
                    work()
            except Error as error:  # The writer reports an outage.
                logger.debug("Upkeep of %s is put off: %s", name, error)
            except Exception:
                logger.exception("Upkeep of %s failed.", name)
            connection.close()
            time.sleep(seconds)

    threading.Thread(target=forever, name=name, daemon=True).start()
