"""The leader's page with the code, and the pages of the computer on which it is typed."""

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game import models
from game.errors import Declined
from game.groups.assignments import pages as set_pages
from game.groups.projector import passes
from game.groups.projector.feeds import choices_feed, puzzles_on_show, room_feed, rooms_on_show
from game.groups.roster.access import leader_only
from game.limits import classes as limits
from game.together.race.store.room import read_room
from game.together.race.views.room import live_page_context
from game.views.addresses import full_address
from game.views.cookie import caller_of
from game.views.errors import found
from game.views.forms import Text, cleaned

_COOKIE = "blockfit_projector"


class _Form(forms.Form):
    action = Text()
    code = Text()


def _pass_of(request: HttpRequest) -> passes.Pass | None:
    return passes.valid_pass(request.COOKIES.get(_COOKIE, ""))


@require_safe
@leader_only
def code_page(request: HttpRequest, leader: models.Member) -> HttpResponse:
    code = passes.code_for(leader)
    context = {
        "title": _("Projector"),
        "group": leader.group,
        "halves": (code[: len(code) // 2], code[len(code) // 2 :]),
        "address": full_address(request, reverse("projector")).partition("//")[2].rstrip("/"),
    }
    return render(request, "projector/code.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer(request)
    if held := _pass_of(request):
        context = {"title": held.group.title} | choices_feed.first_update(held.text, None)
        return render(request, "projector/home.html", context)
    return render(request, "projector/form.html", {"title": _("Projector")})


def _answer(request: HttpRequest) -> HttpResponse:
    sent, response = cleaned(_Form(request.POST)), redirect("projector")
    path = f"{settings.PATH_PREFIX}/projector/"
    if sent["action"] == "close":
        response.delete_cookie(_COOKIE, path, samesite="Lax")
        return response
    try:
        text = passes.pass_for_code(sent["code"], caller_of(request))
    except Declined as problem:
        context = {"title": _("Projector"), "problem": problem}
        return render(request, "projector/form.html", context, status=problem.status)
    seconds = limits.PROJECTOR_PASS_MS // 1000
    response.set_cookie(
        _COOKIE, text, seconds, path=path, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
    return response


@require_safe
@never_cache
def room_screen(request: HttpRequest, token: str) -> HttpResponse:
    held = _pass_of(request)
    race = held and rooms_on_show(held.group).filter(token=token).first()
    if not held or not race:
        return redirect("projector")
    room = read_room(race)
    live = room_feed.page_context(f"{held.text}-{token}", room_feed.draw(room, None))
    context = live_page_context(request, room, None, live) | {"back": reverse("projector")}
    return render(request, "race/screen.html", context)


def _set_on_show(request: HttpRequest, number: int) -> models.PuzzleSet | None:
    held = _pass_of(request)
    return held.group.puzzle_sets.filter(number=number).select_related("race").first() if held else None


@require_safe
@never_cache
def puzzle(request: HttpRequest, number: int, place: int = 0) -> HttpResponse:
    """With no place, it is a week's first puzzle or a room's latest."""
    puzzle_set = _set_on_show(request, number)
    count = puzzles_on_show(puzzle_set) if puzzle_set else 0
    if not puzzle_set or not count or place > count:
        return redirect("projector")
    addresses = [reverse("projector-puzzle", args=[number, each]) for each in range(1, count + 1)]
    first = place or (count if puzzle_set.race else 1)
    context = set_pages.projector_page(puzzle_set, addresses, first, reverse("projector"))
    return render(request, "assignments/projector.html", context)


@require_safe
@never_cache
def board(request: HttpRequest, number: int, place: int) -> HttpResponse:
    puzzle_set = found(_set_on_show(request, number))
    if place > puzzles_on_show(puzzle_set):
        raise Http404
    return JsonResponse(set_pages.board_data(found(puzzle_set.puzzles.filter(number=place).first())))
