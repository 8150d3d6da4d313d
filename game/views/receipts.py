"""A page cannot see a download begin or fail, so it names a cookie in which to be told."""

import re
from collections.abc import Callable
from functools import wraps
from urllib.parse import quote

from django.conf import settings
from django.core.handlers.exception import response_for_exception
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _

from game.errors import Declined
from game.views.errors import error_page

View = Callable[[HttpRequest], HttpResponseBase]
_RECEIPT_SECONDS = 120


def with_receipt(view: View) -> View:
    """For `?receipt=NAME`, the cookie `blockfit_receipt_NAME` holds "ok", or why there is no file."""

    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponseBase:
        name = request.GET.get("receipt", "")
        if not re.fullmatch("[a-z0-9]{1,20}", name):
            return view(request)
        try:
            response, outcome = view(request), "ok"
        except Declined as declined:
            outcome = str(declined)
            response = error_page(request, declined.status, _("Not just now"), outcome)
        except Exception as error:
            outcome = _("The server could not make the file. Try again in a moment.")
            response = response_for_exception(request, error)
        response.set_cookie(
            f"blockfit_receipt_{name}",
            quote(outcome, safe=""),
            max_age=_RECEIPT_SECONDS,
            path=f"{settings.PATH_PREFIX}/",
            secure=request.is_secure(),
            samesite="Strict",
        )
        return response

    return answer
