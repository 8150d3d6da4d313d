"""Becoming the owner on a browser, and ending that."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.limits import owner as limits
from game.owner import service
from game.store.site import owner_access
from game.store.site.owner_record import record
from game.views.cookie import caller_of
from game.views.errors import error_page
from game.views.owner import ask_first, chose_option, is_owner, owner_action


@require_http_methods(["GET", "HEAD", "POST"])
def link(request: HttpRequest, token: str) -> HttpResponse:
    if request.method != "POST":
        if not owner_access.is_good_link(token):
            return _no_good(request)
        return render(request, "owner/link.html", {"title": _("Open the owner’s page here?")})
    label = caller_of(request).device_label
    if (access := owner_access.spend_link(token, label)) is None:
        return _no_good(request)
    owner_access.end_access(request.COOKIES)
    record("opened", label)
    response = redirect(reverse("owner"))
    response.set_cookie(
        owner_access.cookie_name(),
        access,
        max_age=limits.ACCESS_LIFE // 1000,
        path=f"{settings.PATH_PREFIX}/",
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def _no_good(request: HttpRequest) -> HttpResponse:
    if is_owner(request):  # A second tap, or Back.
        return redirect(reverse("owner"))
    advice = _("It is wrong, used or too old. Type “blockfit owner” on the server to get a new one.")
    return error_page(request, 404, _("This link does not work"), advice)


@owner_action
def end(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return ask_first(
            request,
            _("End your access?"),
            _("To come back, type “blockfit owner” on the server."),
            _("End access"),
            option=_("Also on every other browser") if owner_access.open_passes() > 1 else "",
        )
    if chose_option(request):
        service.end_all_access()
    else:
        service.end_access(request.COOKIES)
    response = redirect("home")
    response.delete_cookie(owner_access.cookie_name(), path=f"{settings.PATH_PREFIX}/", samesite="Lax")
    return response
