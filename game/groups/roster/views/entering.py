"""The form that makes a group, and the invitation, which shows nobody who is inside."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.errors import Declined
from game.groups.roster import joining, pages
from game.groups.roster.views.forms import JoinForm, NewGroupForm
from game.players.membership import member_at
from game.players.names import name_of
from game.store.editions import find_edition, offered_editions
from game.views.access import is_stranger, refuse
from game.views.cookie import caller_of, player_of, unless_revoked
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
            return redirect("group", group.token)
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
@unless_revoked
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only its button joins, so a chat app's preview cannot."""
    group, player, problem = joining.invited_to(token), player_of(request), None
    if group is None and is_stranger(request):
        return refuse(request)
    if group is None:
        advice = _("This invitation no longer works. Ask for a new one.")
        return error_page(request, 404, _("Nothing fits here"), advice)
    sent, is_open = cleaned(JoinForm(request.POST)), False
    if member_at(group.token, player):
        return redirect(pages.first_stop(group, player)) if sent["action"] else redirect("group", group.token)
    try:
        joining.check_may_join(group, player)
        is_open = True
        if sent["action"] == "join":
            joining.join(group, caller_of(request), sent["name"], is_stranger=is_stranger(request))
            return redirect(pages.first_stop(group, player_of(request)))
    except Declined as declined:
        problem = declined
    context = {
        "title": _("You are invited"),  # A link's preview shows it.
        "group_title": group.title,
        "is_class": group.is_class,
        "edition": find_edition(group.slug),
        "is_open": is_open,
        "problem": problem,
        "name": sent["name"] if problem else name_of(player),
    }
    return render(request, "roster/invitation.html", context, status=problem.status if problem else 200)
