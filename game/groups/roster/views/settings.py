"""A group's settings, and its leader's page about one member. Both take every action."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game import models
from game.errors import Declined
from game.groups.roster import leading, own_place, pages
from game.groups.roster.access import leader_only, members_only
from game.groups.roster.invitation import invitation_address
from game.groups.roster.views.forms import ChangeForm
from game.views.addresses import is_loopback
from game.views.forms import cleaned

_ACTIONS: dict[str, Callable[[models.Member, dict[str, Any]], None]] = {
    "name": lambda own, sent: own_place.rename(own, sent["name"]),
    "play": lambda own, sent: own_place.set_playing(own, plays=True),
    "sit-out": lambda own, sent: own_place.set_playing(own, plays=False),
    "leave": lambda own, sent: own_place.leave(own),
    "title": lambda own, sent: leading.rename_group(own, sent["title"]),
    "hide-table": lambda own, sent: leading.set_table(own, is_hidden=True),
    "show-table": lambda own, sent: leading.set_table(own, is_hidden=False),
    "new-invitation": lambda own, sent: leading.replace_invitation(own),
    "end": lambda own, sent: leading.end(own),
    "rename": lambda own, sent: leading.rename_member(own, sent["member"], sent["name"]),
    "remove": lambda own, sent: leading.remove(own, sent["member"]),
    "let-back": lambda own, sent: leading.let_back(own, sent["member"]),
    "hand-on": lambda own, sent: leading.hand_on(own, sent["member"]),
    "move": lambda own, sent: leading.move(own, sent["member"], sent["newer"]),
}


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def settings(request: HttpRequest, viewer: models.Member) -> HttpResponse:
    shown = pages.settings(viewer)
    if "invitation" in request.GET and (address := invitation_address(request, viewer)):
        shown |= {"address": address, "is_loopback": is_loopback(address)}
    return _answer(request, viewer, "roster/settings.html", shown)


@require_http_methods(["GET", "HEAD", "POST"])
@leader_only
def member(request: HttpRequest, viewer: models.Member, number: int) -> HttpResponse:
    shown = pages.member(viewer, number)
    if shown is None:  # As when Back leads to a place that has since been moved.
        return redirect("group-settings", viewer.group.token)
    return _answer(request, viewer, "roster/member.html", shown)


def _answer(
    request: HttpRequest, viewer: models.Member, template: str, shown: dict[str, Any]
) -> HttpResponse:
    sent, problem = cleaned(ChangeForm(request.POST)), None
    if request.method == "POST":
        try:
            return _act(viewer, sent)
        except Declined as declined:
            problem = declined
    news = _("Saved.") if "saved" in request.GET else ""
    context = {"group": viewer.group, "viewer": viewer, "problem": problem, "sent": sent, "news": news}
    return render(request, template, shown | context, status=problem.status if problem else 200)


def _act(viewer: models.Member, sent: dict[str, Any]) -> HttpResponse:
    action, token = sent["action"], viewer.group.token
    if action not in _ACTIONS:
        raise Declined(_("That did not go through"))
    _ACTIONS[action](viewer, sent)
    if action in ("leave", "end"):
        return redirect("together")
    if action == "hand-on":
        return redirect("group", token)
    query = {"new-invitation": "invitation", "name": "saved", "title": "saved"}.get(action)
    return redirect(reverse("group-settings", args=[token], query={query: 1} if query else None))
