"""A request's use of the database and the disk: it has a deadline, fails politely, and always ends."""

import logging

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from blockfit_site.logs import warn_now_and_then
from blockfit_site.middleware.headers import Handler
from game import problems
from game.limits import sizes
from game.limits.lanes import RETRY_AFTER, TRANSFER_PATHS
from game.store.database.disk import NO_ROOM, is_disk_full
from game.store.database.pooling import release_connection
from game.store.database.waiting import statement_deadline
from game.views.errors import error_page

logger = logging.getLogger(__name__)


class DatabaseGuard:
    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_transfer = request.path_info in TRANSFER_PATHS
        seconds = sizes.TRANSFER_STATEMENT_SECONDS if is_transfer else sizes.STATEMENT_SECONDS
        try:
            with statement_deadline(seconds):
                return self._get_response(request)
        finally:
            if is_transfer:
                connection.close()
            else:
                release_connection()

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """An upload reaches the disk before any view, whose failures alone come to `process_exception`."""
        if request.method != "POST" or request.path_info not in TRANSFER_PATHS:
            return None
        try:
            if fault := getattr(request, "scope", {}).get("body_fault"):
                raise fault
            request.FILES  # noqa: B018 - reading it stores the file
        except OSError as error:
            if is_disk_full(error):
                return _no_room(request, error)
            raise
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if is_disk_full(exception):
            return _no_room(request, exception)
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        if getattr(exception.__cause__, "sqlite_errorname", "") == "SQLITE_ERROR":
            return None  # A fault in the query or the tables, which no waiting will mend.
        return database_is_away(request, exception)


def database_is_away(request: HttpRequest, error: Exception) -> HttpResponse:
    problems.note(problems.Problem.DATABASE)
    warn_now_and_then(logger, "Pages get 503, as the database is away or slow: %s", error)
    advice = _("The server cannot reach its database. Your moves are kept; try again in a moment.")
    return _not_now(request, advice)


def _no_room(request: HttpRequest, error: Exception) -> HttpResponse:
    problems.note(problems.Problem.NO_ROOM)
    warn_now_and_then(logger, f"{NO_ROOM}, so pages that write get 503: %s", error)
    advice = _("No room on the disk. Your moves are kept; ask the site’s owner to free some space.")
    return _not_now(request, advice)


def _not_now(request: HttpRequest, advice: str) -> HttpResponse:
    response = error_page(request, 503, _("Not just now"), advice)
    response["Retry-After"] = RETRY_AFTER
    return response
