"""The list of groups, and acting on one. For each action, GET asks and POST does it."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.formats import isolated
from game.owner import groups
from game.views.errors import found
from game.views.owner import ask_first, owner_action, owner_only

_LISTED = 30


@owner_only
@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    page = Paginator(groups.listed(), _LISTED).get_page(request.GET.get("page"))
    return render(request, "owner/groups.html", {"title": _("Groups"), "page": page})


@owner_only
@require_safe
def group(request: HttpRequest, number: int) -> HttpResponse:
    shown = found(groups.listed().filter(pk=number).first())
    context = {"title": shown.title, "group": shown, "members": groups.members_of(number)}
    return render(request, "owner/group.html", context)


@owner_action
def remove_title(request: HttpRequest, number: int) -> HttpResponse:
    title = _title_of(number)
    if request.method == "POST":
        groups.remove_title(number)
        return redirect(_page_of(number))
    return ask_first(
        request,
        _("Remove the name “%(name)s”?") % {"name": isolated(title)},
        _("The group gets a number in its place, until its leader chooses another name."),
        _("Remove"),
        back=_page_of(number),
        is_dangerous=True,
    )


@owner_action
def give_leader(request: HttpRequest, number: int, member: int) -> HttpResponse:
    title = _title_of(number)
    name = found(next((name for each, name in groups.members_of(number) if each.number == member), None))
    if request.method == "POST":
        groups.give_leader(number, member)
        return redirect(_page_of(number))
    return ask_first(
        request,
        _("Make them the leader?"),
        _("A leader sees everyone’s results, and can remove members or end the group."),
        _("Make them the leader"),
        listed=[name, title],
        back=_page_of(number),
    )


@owner_action
def end(request: HttpRequest, number: int) -> HttpResponse:
    title = _title_of(number)
    if request.method == "POST":
        groups.end(number)
        return redirect("owner-groups")
    return ask_first(
        request,
        _("End the group for everyone?"),
        _("Its names and results are deleted. Everyone keeps their own games. This cannot be undone."),
        _("End the group"),
        listed=[title],
        back=_page_of(number),
        is_dangerous=True,
    )


def _title_of(number: int) -> str:
    return found(groups.listed().filter(pk=number).first()).title


def _page_of(number: int) -> str:
    return reverse("owner-group", args=[number])
