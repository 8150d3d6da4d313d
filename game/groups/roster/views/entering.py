"""The form that makes a group, and the invitation, which shows nobody who is inside."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.errors import Declined
from game.groups.roster import joining
from game.groups.roster.invitation import group_path
from game.groups.roster.views.forms import JoinForm, NewGroupForm
from game.players.membership import member_at
from game.players.names import name_of
from game.store.editions import find_edition, offered_editions
from game.views.access import is_stranger, refuse
from game.views.cookie import caller_of, player_of
from game.views.errors import error_page
from game.views.forms import cleaned

_USUAL_GAME = "classic"


@require_http_methods(["GET", "HEAD", "POST"])
def new_group(request: HttpRequest) -> HttpResponse:
    is_posted, problem = request.method == "POST", None
    sent = cleaned(NewGroupForm(request.POST if is_posted else request.GET))
    slug, is_class = sent["edition"] or _USUAL_GAME, sent["kind"] == "class"
    if is_posted:
        try:
            group = joining.make_group(
                caller_of(request), sent["title"], slug, sent["name"], is_class=is_class
            )
            return redirect(group_path(group))
        except Declined as declined:
            problem = declined
    context = {
        "title": _("Start a class") if is_class else _("Start a group"),
        "problem": problem,
        "is_class": is_class,
        "editions": offered_editions(),
        "chosen": slug,
        "group_title": sent["title"] if is_posted else "",
        "name": sent["name"] if is_posted else name_of(player_of(request)),
    }
    return render(request, "roster/new.html", context, status=problem.status if problem else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    group, player, problem = joining.invited_to(token), player_of(request), None
    if group is None:
        if is_stranger(request):
            return refuse(request)
        advice = _("This invitation no longer works. Ask for a new one.")
        return error_page(request, 404, _("Nothing fits here"), advice)
    if request.method != "POST" and member_at(group.token, player):
        return redirect(group_path(group))
    sent, edition = cleaned(JoinForm(request.POST)), find_edition(group.slug)
    if sent["action"] == "join":
        try:
            joining.join(group, caller_of(request), sent["name"], is_stranger=is_stranger(request))
            return redirect(group_path(group))
        except Declined as declined:
            problem = declined
    context = {"title": group.title, "is_class": group.is_class, "edition": edition, "problem": problem}
    context["name"] = sent["name"] if problem else name_of(player)
    return render(request, "roster/invitation.html", context, status=problem.status if problem else 200)
