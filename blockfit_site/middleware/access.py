"""Keeps strangers out under BLOCKFIT_ACCESS=invite. It stands ahead of routing, so new routes are closed."""

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.http.cookie import parse_cookie
from django.urls import reverse

from blockfit_site.middleware.database import database_is_away
from blockfit_site.middleware.headers import Handler
from game.players.admission import Standing, standing_of
from game.store.device_marks import is_revoked_mark
from game.views import monitoring
from game.views.access import is_open_to_strangers, refuse
from game.views.cookie import unless_revoked


def guard_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            refusal = _refusal_of_page(request) if settings.IS_BY_INVITATION else None
        except (OperationalError, InterfaceError) as error:
            return database_is_away(request, error)
        return refusal or get_response(request)

    return middleware


def _refusal_of_page(request: HttpRequest) -> HttpResponse | None:
    if request.path_info == "/metrics" and monitoring.has_token(request):
        return None
    # From the header, as the offline copy's requests have had their player taken out of `COOKIES`.
    standing = standing_of(parse_cookie(request.headers.get("Cookie", "")))
    if standing.is_let_in:
        return None
    request.is_stranger = True  # type: ignore[attr-defined]
    if is_open_to_strangers(request.path_info) or _is_erasing_its_copy(request, standing):
        return None
    if request.method not in ("GET", "HEAD"):
        return refuse(request)
    return unless_revoked(refuse)(request, onward=request.get_full_path())


def _is_erasing_its_copy(request: HttpRequest, standing: Standing) -> bool:
    """With a revoked cookie, or with the mark of one that it had before."""
    return request.path.startswith(reverse("erase")) and (
        standing is Standing.REVOKED or is_revoked_mark(request.GET.get("was", ""))
    )
