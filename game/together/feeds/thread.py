"""However many watch, they get one thread, and never the writer's."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.conf import settings
from django.db import Error, connection
from django.urls import set_script_prefix

from game.store.database.waiting import statement_deadline
from game.store.players import PlayerBusy

_STATEMENT_SECONDS = 5

_renderer = ThreadPoolExecutor(1, "feeds")

Result = TypeVar("Result")


async def off_the_loop(work: Callable[[], Result]) -> Result | None:
    """None while the database is away or the viewer is busy."""

    def guarded() -> Result | None:
        set_script_prefix(f"{settings.PATH_PREFIX}/")
        try:
            with statement_deadline(_STATEMENT_SECONDS):
                return work()
        except PlayerBusy:
            return None
        except Error:
            connection.close()
            return None

    return await asyncio.get_running_loop().run_in_executor(_renderer, guarded)
