"""Deleting a player, and erasing the copies in their browsers."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from game.data.views.panel import data_panel
from game.errors import Declined
from game.players.deletion import delete_everything
from game.store.device_marks import is_revoked_mark, mark_of
from game.store.players import is_revoked
from game.views.cookie import caller_of, held_by, replace_cookie, token_hash_of
from game.views.forms import Text, cleaned
from game.views.origin import is_allowed_origin


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    try:
        delete_everything(caller_of(request))
    except Declined as declined:
        return data_panel(request, {"problem": str(declined)}, declined.status)
    address = reverse("erase")
    return HttpResponseClientRedirect(address) if getattr(request, "htmx", False) else redirect(address)


class _NewCookieForm(forms.Form):
    secret = Text()


# Like the play route, this is called by script and guarded by the Origin check.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: HttpRequest) -> HttpResponse:
    """The page where a revoked browser erases its copy, and then posts for a new cookie."""
    if request.method == "POST":
        if not is_allowed_origin(request.headers):
            return HttpResponse(status=403)
        if is_revoked(token_hash_of(request)):
            replace_cookie(request, cleaned(_NewCookieForm(request.POST))["secret"])
        return HttpResponse(status=204)
    if revoked := _revoked_mark(request):
        has_others = len(held_by(request).tokens) > 1 and is_revoked(token_hash_of(request))
        context = {"title": _("Starting over"), "revoked": revoked, "has_others": has_others}
        return render(request, "data/erase.html", context)
    return redirect("home")


@require_safe
def state(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"revoked": bool(_revoked_mark(request))})


def _revoked_mark(request: HttpRequest) -> str:
    """That of the browser's cookie, or of the one that it says it had before."""
    marks = (mark_of(token_hash_of(request)), request.GET.get("was", ""))
    return next(filter(is_revoked_mark, marks), "")
