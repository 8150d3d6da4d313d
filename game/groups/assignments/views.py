"""A group's sets, the form that makes one, and each puzzle as a game or on the projector."""

import msgspec
from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game import models
from game.errors import Declined
from game.groups.assignments import pages, setting
from game.groups.assignments.choosing import chosen_puzzles, to_be_solved
from game.groups.assignments.feed import results_feed, subject_of
from game.groups.roster.access import leader_only, members_only
from game.limits import assignments as limits
from game.views.cookie import caller_of, player_of, token_hash_of
from game.views.errors import found
from game.views.forms import Text, cleaned


def _set(viewer: models.Member, number: int) -> models.PuzzleSet:
    return found(viewer.group.puzzle_sets.filter(number=number).select_related("race").first())


def _puzzle(viewer: models.Member, number: int, place: int) -> models.SetPuzzle:
    return found(_set(viewer, number).puzzles.filter(number=place).first())


@require_safe
@members_only
def all_sets(request: HttpRequest, viewer: models.Member) -> HttpResponse:
    sets = pages.listed(list(viewer.group.puzzle_sets.order_by("-number")), [viewer])
    context = {"title": _("Puzzles for the group"), "viewer": viewer, "group": viewer.group, "shown": sets}
    return render(request, "assignments/all.html", context)


class _SetForm(forms.Form):
    chapter = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    puzzle = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    links = Text()
    when = Text()


@require_http_methods(["GET", "HEAD", "POST"])
@leader_only
def new_set(request: HttpRequest, leader: models.Member) -> HttpResponse:
    sent, problem = cleaned(_SetForm(request.POST if request.method == "POST" else request.GET)), None
    chapters, ids, links = sent["chapter"], sent["puzzle"], sent["links"]
    if request.method == "POST":
        try:
            puzzles = chosen_puzzles(chapters, ids, links)
            if sent["when"] == "check":
                return JsonResponse({"puzzles": msgspec.to_builtins(to_be_solved(links))})
            if sent["when"] == "room":
                return redirect("race", setting.set_for_room(leader, puzzles, caller_of(request)).token)
            return redirect(pages.address_of("set", leader, setting.set_for_week(leader, puzzles)))
        except Declined as declined:
            problem = declined
    context = {
        "title": _("Set puzzles"),
        "group": leader.group,
        "problem": problem,
        "chapters": pages.picker(chapters, ids),
        "links": links,
        "most": limits.PUZZLES_IN_A_SET,
    }
    return render(request, "assignments/new.html", context, status=problem.status if problem else 200)


@require_safe
@members_only
def one_set(request: HttpRequest, viewer: models.Member, number: int) -> HttpResponse:
    puzzle_set = _set(viewer, number)
    (shown,) = pages.listed([puzzle_set], [viewer])
    context = {"title": shown.title, "viewer": viewer, "group": viewer.group, "set": shown}
    if viewer.is_leader:
        live = results_feed.first_update(subject_of(viewer.group, puzzle_set), player_of(request))
        context |= live | pages.around_leader_parts(puzzle_set, live["parts"])
    else:
        context |= pages.own_page(viewer, puzzle_set)
    return render(request, "assignments/set.html", context)


@require_POST
@leader_only
def delete_set(request: HttpRequest, leader: models.Member, number: int) -> HttpResponse:
    if puzzle_set := leader.group.puzzle_sets.filter(number=number).first():
        setting.delete(leader, puzzle_set)
    return redirect("group-sets", leader.group.token)


@require_safe
@members_only
def next_puzzle(request: HttpRequest, viewer: models.Member, number: int) -> HttpResponse:
    puzzle_set = _set(viewer, number)
    if puzzle_set.race_id is None and (left := pages.unsolved(viewer, puzzle_set)):
        return redirect(pages.address_of("set-puzzle", viewer, puzzle_set, left[0]))
    return redirect(pages.address_of("set", viewer, puzzle_set))


@require_safe
@members_only
def play(request: HttpRequest, viewer: models.Member, number: int, place: int) -> HttpResponse:
    puzzle = _puzzle(viewer, number, place)
    if (race := puzzle.puzzle_set.race) and race.phase != "finished":
        return redirect("race", race.token)
    return render(request, "game.html", pages.game_page(token_hash_of(request), viewer, puzzle))


@require_safe
@leader_only
def projector(request: HttpRequest, leader: models.Member, number: int, place: int) -> HttpResponse:
    puzzle_set = _puzzle(leader, number, place).puzzle_set
    addresses = [pages.address_of("set-screen", leader, puzzle_set, n + 1) for n in range(puzzle_set.size)]
    context = pages.projector_page(puzzle_set, addresses, place, pages.address_of("set", leader, puzzle_set))
    return render(request, "assignments/projector.html", context)


@require_safe
@leader_only
def latest_round(request: HttpRequest, leader: models.Member, number: int) -> HttpResponse:
    puzzle_set = _set(leader, number)
    return redirect(pages.address_of("set-screen", leader, puzzle_set, found(puzzle_set.race).round))


@require_safe
@leader_only
def board(request: HttpRequest, leader: models.Member, number: int, place: int) -> HttpResponse:
    return JsonResponse(pages.board_data(_puzzle(leader, number, place)))
