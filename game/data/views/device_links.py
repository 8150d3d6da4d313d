"""The other device's side of a device link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.codes import LONGEST_TYPED
from game.data.arriving import Way
from game.data.views.arrival import arrive, question
from game.errors import Declined
from game.players import device_links, keys
from game.views.cookie import caller_of, unless_revoked


@require_safe
def typed_code(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return render(request, "data/link_code.html", {"title": _("Continue here")})
    typed = request.GET["code"][:LONGEST_TYPED]
    try:
        return redirect("link", device_links.code_typed(typed))
    except Declined as declined:
        if key := keys.key_in(typed):
            return redirect(reverse("recover", fragment=key))
        return _refusal(request, declined, typed)


@never_cache  # Or Back would show the button again after it has worked.
@require_http_methods(["GET", "HEAD", "POST"])
@unless_revoked
def link(request: HttpRequest, code: str) -> HttpResponse:
    """Only the button spends a link, so a chat app's preview cannot."""
    caller = caller_of(request)
    try:
        found = device_links.find_link(code, caller.address, caller.token_hash)
        if request.method == "POST":
            way = Way(found.player_id, lambda user, held: device_links.use_link(found, user, is_held=held))
            return arrive(request, way)
    except Declined as declined:
        return _refusal(request, declined, code)
    if not found.used_by and (page := question(request, found.player_id)):
        return page
    title = _("This device is linked") if found.used_by else _("Continue here")
    return render(request, "data/link.html", {"title": title, "link": found})


def _refusal(request: HttpRequest, declined: Declined, typed: str) -> HttpResponse:
    context = {"title": _("That link will not work"), "problem": str(declined), "typed": typed}
    return render(request, "data/link_code.html", context, status=declined.status)
