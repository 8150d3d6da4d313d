"""The addresses of a group's rooms and a class's terms."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from game import clock, models
from game.errors import Declined
from game.groups.classes import opening, pages, results, sheet, terms
from game.groups.roster.access import leader_only, members_only
from game.groups.roster.locks import NotAllowed
from game.together.race.options import HOSTED_OPTIONS
from game.together.race.views.forms import OptionsForm
from game.views.cookie import caller_of
from game.views.errors import found
from game.views.forms import Text, cleaned
from game.views.spreadsheet import spreadsheet


class _Form(forms.Form):
    action = Text()
    title = Text(if_missing=None)
    room = Text()


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def rooms(request: HttpRequest, member: models.Member) -> HttpResponse:
    if request.method != "POST":
        return redirect("group", member.group.token)
    if not member.group.is_class:
        return redirect("race", opening.call_race(member, caller_of(request)).token)
    try:
        options = OptionsForm(request.POST, HOSTED_OPTIONS).options()
        return redirect("race", opening.open_room(member, options, caller_of(request)).token)
    except Declined as declined:
        if isinstance(declined, NotAllowed) or not member.is_leader:
            raise NotAllowed(_("Only the group’s leader can do that.")) from None
        context = {"title": _("Open a room"), "group": member.group, "problem": str(declined)}
        shown = pages.room_form(request.POST.dict())
        return render(request, "classes/new_room.html", context | {"shown": shown}, status=declined.status)


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def term_page(request: HttpRequest, member: models.Member, number: int) -> HttpResponse:
    term, all_terms = _term(member, number)
    problem = None
    if request.method == "POST":
        try:
            return redirect(_change(request, member, term))
        except Declined as declined:
            problem = declined
    context = pages.term_page(member, term, all_terms) | {"problem": problem}
    return render(request, "classes/term.html", context, status=problem.status if problem else 200)


@require_safe
@leader_only
def download(request: HttpRequest, leader: models.Member, number: int, suffix: str) -> HttpResponse:
    term, _all_terms = _term(leader, number)
    began = clock.date_at(term.began, timezone.get_current_timezone())
    return spreadsheet(f"blockfit-term-{term.number}-{began}", suffix, *sheet.heading_and_rows(term, leader))


def _term(member: models.Member, number: int) -> tuple[terms.Term, list[terms.Term]]:
    if not member.group.is_class:
        raise Http404
    results.catch_up(member.group)
    all_terms = terms.terms_of(member.group)
    return found(next((term for term in all_terms if term.number == number), None)), all_terms


def _change(request: HttpRequest, leader: models.Member, term: terms.Term) -> str:
    """Returns the address to show next."""
    sent = cleaned(_Form(request.POST))
    match sent["action"]:
        case "begin":
            terms.begin_next(leader, term.number, sent["title"] or "")
            return terms.terms_of(leader.group)[0].address
        case "rename" if sent["title"] is not None:
            terms.rename(leader, term, sent["title"])
        case "leave-out" | "count" if sent["room"].isprintable():
            terms.count_room(leader, sent["room"], is_counted=sent["action"] == "count")
            return f"{term.address}#rooms"
    return term.address
