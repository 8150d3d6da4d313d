"""Deleting a player, and erasing the copies in their browsers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from game.errors import Declined
from game.players import devices
from game.players.deletion import delete_everything
from game.store.players import is_revoked
from game.views.cookie import caller_of, token_hash_of
from game.views.data import data_panel
from game.views.origin import is_allowed_origin


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    try:
        delete_everything(caller_of(request))
    except Declined as declined:
        return data_panel(request, {"problem": str(declined)}, declined.status)
    address = reverse("erase")
    return HttpResponseClientRedirect(address) if getattr(request, "htmx", False) else redirect(address)


# Like the play route, this is called by script and guarded by the Origin check.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: HttpRequest) -> HttpResponse:
    """The page where a revoked browser erases its copy, and then posts to say so."""
    if request.method == "POST":
        if not is_allowed_origin(request.headers):
            return HttpResponse(status=403)
        devices.note_erased(token_hash_of(request))
        return HttpResponse(status=204)
    if not is_revoked(token_hash_of(request)):
        return redirect("home")
    return render(request, "erase.html", {"title": _("Starting over")})
