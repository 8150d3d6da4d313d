"""`/healthz`, answered ahead of every queue and of everything that looks at the Host header."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import Error, connection
from django.http import HttpResponse

from blockfit_site.handlers import send_response
from blockfit_site.middleware.proxy import Application
from game.models import Edition
from game.store.database import disk
from game.store.database.waiting import statement_deadline

_PATIENCE_SECONDS = 4
_NO_ANSWER = "The database does not answer"

_checker = ThreadPoolExecutor(1, "health")


def with_health_check(application: Application) -> Application:
    """Requests that arrive during a check share its result."""
    check: asyncio.Future[str] | None = None

    async def checked(scope: dict[str, Any], receive: Any, send: Any) -> None:
        nonlocal check
        if scope["path"] != "/healthz":
            await application(scope, receive, send)
            return
        if check is None or check.done():
            check = asyncio.wrap_future(_checker.submit(_fault))
        done, _ = await asyncio.wait([check], timeout=_PATIENCE_SECONDS)
        fault = done.pop().result() if done else _NO_ANSWER
        text, status = (f"{fault}.\n", 503) if fault else ("ok\n", 200)
        await send_response(HttpResponse(text, content_type="text/plain", status=status), send)

    return checked


def _fault() -> str:
    if not disk.folder_has_room():
        return disk.NO_ROOM
    try:
        with statement_deadline(_PATIENCE_SECONDS):
            Edition.objects.exists()
            disk.try_database_again()
    except Error as error:
        return disk.NO_ROOM if disk.is_disk_full(error) else _NO_ANSWER
    finally:
        connection.close()
    return ""
