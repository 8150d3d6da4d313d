"""The pages for when something is wrong."""

import logging
from typing import TypeVar

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from game import problems
from game.errors import Declined

logger = logging.getLogger(__name__)

Thing = TypeVar("Thing")


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "error.html", {"title": title, "advice": advice}, status=status)


def found(thing: Thing | None) -> Thing:
    if thing is None:
        raise Http404
    return thing


class AnswerDeclined(MiddlewareMixin):
    """Any view may let Declined go, as when the player's data stays busy."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Declined):
            return error_page(request, exception.status, _("Not just now"), str(exception))
        return None


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(
        request, 404, _("Nothing fits here"), _("There is no page at this address. Your games are safe.")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    advice = _("The server could not show this page. Your moves are kept; try again in a moment.")
    return error_page(request, 500, _("Something went wrong"), advice)


def csrf_refused(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith(("Origin checking", "Referer checking")):
        problems.note(problems.Problem.ORIGIN)
    logger.warning(
        "Refused a form (%s) from the Origin %r; this site is %r. "
        "Behind a proxy, set BLOCKFIT_PUBLIC_URL to the address that players use.",
        reason[:200],
        request.headers.get("Origin", request.headers.get("Referer", ""))[:200],
        settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.headers.get('Host', '')[:200]}",
    )
    advice = _("The form was not sent from this site, or cookies are blocked. Go back, reload and try again.")
    return error_page(request, 403, _("That did not go through"), advice)
