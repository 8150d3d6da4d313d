"""The other device's side of a device link."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.codes import LONGEST_TYPED
from game.errors import Declined
from game.players import device_links
from game.players.statistics import played_runs
from game.views.cookie import caller_of, player_of, unless_revoked

# The game page that a link leads to reads this, says that the link worked, and removes it.
_LINKED_COOKIE = "blockfit_linked"


@require_safe
def typed_code(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return render(request, "data/link_code.html", {"title": _("Continue here")})
    typed = request.GET["code"][:LONGEST_TYPED]
    try:
        return redirect("link", device_links.code_typed(typed))
    except Declined as declined:
        return _refusal(request, declined, typed)


@never_cache  # Or Back would show the button again after it has worked.
@require_http_methods(["GET", "HEAD", "POST"])
@unless_revoked
def link(request: HttpRequest, code: str) -> HttpResponse:
    """Only the button spends a link, so a chat app's preview cannot."""
    caller = caller_of(request)
    try:
        found = device_links.find_link(code, caller.address, caller.token_hash)
        if request.method != "POST":
            title = _("This device is linked") if found.used_by else _("Continue here")
            has_progress = played_runs(player_of(request)).exists()
            context = {"title": title, "is_linked": bool(found.used_by), "has_progress": has_progress}
            return render(request, "data/link.html", context)
        current = device_links.use_link(found, caller)
    except Declined as declined:
        return _refusal(request, declined, code)
    response = redirect("run", current) if current else redirect("home")
    response.set_cookie(
        _LINKED_COOKIE, "1", 60, path=f"{settings.PATH_PREFIX}/", secure=request.is_secure(), samesite="Lax"
    )
    return response


def _refusal(request: HttpRequest, declined: Declined, typed: str) -> HttpResponse:
    context = {"title": _("That link will not work"), "problem": str(declined), "typed": typed}
    return render(request, "data/link_code.html", context, status=declined.status)
