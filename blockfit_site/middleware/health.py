"""`/healthz`, answered ahead of every queue and of everything that looks at the Host header."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import Error, connection
from django.http import HttpResponse

from blockfit_site.handlers import send_response
from blockfit_site.middleware.proxy import Application
from game.models import Edition
from game.store.waiting import statement_deadline

_PATIENCE_SECONDS = 4

_checker = ThreadPoolExecutor(1, "health")


def with_health_check(application: Application) -> Application:
    """Requests that arrive during a check share its result."""
    check: asyncio.Future[bool] | None = None

    async def checked(scope: dict[str, Any], receive: Any, send: Any) -> None:
        nonlocal check
        if scope["path"] != "/healthz":
            await application(scope, receive, send)
            return
        if check is None or check.done():
            check = asyncio.wrap_future(_checker.submit(_database_answers))
        done, _ = await asyncio.wait([check], timeout=_PATIENCE_SECONDS)
        is_well = bool(done) and done.pop().result()
        text, status = ("ok\n", 200) if is_well else ("The database does not answer.\n", 503)
        await send_response(HttpResponse(text, content_type="text/plain", status=status), send)

    return checked


def _database_answers() -> bool:
    try:
        with statement_deadline(_PATIENCE_SECONDS):
            Edition.objects.exists()
    except Error:
        return False
    finally:
        connection.close()
    return True
