"""A member's page, and the replay of one of their daily games."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game import models
from game.friends import member_page as pages
from game.groups.roster.access import members_only
from game.limits import allowances
from game.players.membership import shown_name
from game.views.cookie import caller_of
from game.views.errors import found


@require_safe
@members_only
def member(request: HttpRequest, viewer: models.Member, number: int) -> HttpResponse:
    context = pages.member_page(viewer, found(pages.find_member(viewer, number)), request.GET.get("page"))
    return render(request, "friends/member.html", context)


@require_safe
@members_only
def replay(request: HttpRequest, viewer: models.Member, number: int, day: str) -> HttpResponse:
    other = found(pages.find_member(viewer, number))
    try:
        result = found(pages.find_result(viewer, other, date.fromisoformat(day)))
    except ValueError:
        raise Http404 from None
    context = {"title": shown_name(other), "group": viewer.group, "member": other}
    if pages.is_spoiler(viewer, result):
        daily = {"slug": viewer.group.slug, "day": result.day}
        return render(request, "share/hidden.html", context | {"daily": daily})
    run = found(result.run)
    allowances.replayed_commands.spend(caller_of(request).address, run.seq + 1)
    return render(
        request, "friends/replay.html", context | {"result": result, "boot": pages.replay_boot(run)}
    )
