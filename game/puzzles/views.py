"""The map, the game page on a puzzle, and changes to the player's own list."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.errors import Declined
from game.limits import allowances
from game.puzzles import map_page, own, pages
from game.puzzles.codes import DamagedCode
from game.puzzles.journey import journey
from game.puzzles.links import LinkedPuzzle, UnknownEdition, linked_puzzle
from game.views.addresses import full_address
from game.views.cookie import caller_of, player_of, token_hash_of, unless_revoked
from game.views.forms import Text, cleaned
from game.views.scripts import plain_refusal, posted_by_script


@require_safe
@unless_revoked
def journey_map(request: HttpRequest) -> HttpResponse:
    return render(request, "puzzles/map.html", map_page.journey_map(player_of(request)))


@require_safe
@unless_revoked
def journey_puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    if puzzle := journey().by_id.get(puzzle_id):
        preview = _preview(request, LinkedPuzzle(puzzle.edition, puzzle.setup), puzzle.code)
        return render(request, "game.html", pages.journey_game(token_hash_of(request), puzzle) | preview)
    return _no_puzzle(request, _("No such puzzle"), _("There is no puzzle at this address."))


@require_safe
@unless_revoked
def endless(request: HttpRequest) -> HttpResponse:
    return render(request, "game.html", pages.endless_game(token_hash_of(request)))


@require_safe
@never_cache
@unless_revoked
def endless_standing(request: HttpRequest) -> HttpResponse:
    return JsonResponse(pages.endless_standing(player_of(request)))


@require_safe
@unless_revoked
def shared_puzzle(request: HttpRequest, code: str = "") -> HttpResponse:
    try:
        linked = linked_puzzle(code)
    except DamagedCode:
        advice = _("Part of it is missing or has changed. Ask for the link again, and copy all of it.")
        return _no_puzzle(request, _("This puzzle’s link is damaged"), advice)
    except UnknownEdition:
        advice = _("It was made with an edition that this site does not have.")
        return _no_puzzle(request, _("This puzzle cannot be played here"), advice)
    page = pages.linked_game(token_hash_of(request), linked)
    return render(request, "game.html", page | _preview(request, linked, code))


@require_safe
def picture(request: HttpRequest, code: str) -> HttpResponse:
    try:
        linked = linked_puzzle(code)
    except (DamagedCode, UnknownEdition):
        raise Http404 from None
    allowances.pictures.spend(caller_of(request).address)
    return HttpResponse(pages.preview_picture(linked), content_type="image/png")


def _always(words: str) -> dict[str, str]:
    return dict.fromkeys(("required", "invalid", "invalid_choice", "null_characters_not_allowed"), words)


class _OwnListForm(forms.Form):
    action = forms.ChoiceField(
        choices=[("add", ""), ("dismiss", "")], error_messages=_always("The action must be add or dismiss.")
    )
    age = forms.RegexField(
        r"\A[0-9]{1,15}\Z", error_messages=_always("The age must be a whole number of milliseconds.")
    )
    code = Text()


@posted_by_script
def change_own_list(request: HttpRequest) -> HttpResponse:
    try:
        sent = cleaned(_OwnListForm({"age": "0"} | request.POST.dict()))
        own.keep(
            caller_of(request), sent["code"], dismissed=sent["action"] == "dismiss", age=int(sent["age"])
        )
    except DamagedCode as error:
        return plain_refusal(str(error))
    except UnknownEdition:
        return plain_refusal("This server does not have the code's revision.")
    except Declined as declined:
        return plain_refusal(str(declined), declined.status)
    return HttpResponse(status=204)


@require_safe
def offline_map(request: HttpRequest) -> HttpResponse:
    return render(request, "puzzles/map.html", map_page.journey_map(None) | {"progress": None})


@require_safe
def offline_game(request: HttpRequest) -> HttpResponse:
    return render(request, "game.html", pages.offline_game())


def _preview(request: HttpRequest, linked: LinkedPuzzle, code: str) -> pages.Context:
    address = full_address(request, reverse("puzzle-picture", args=[code]))
    return {"preview": {"title": pages.preview_title(linked), "picture": address}}


def _no_puzzle(request: HttpRequest, title: str, advice: str) -> HttpResponse:
    return render(request, "puzzles/missing.html", {"title": title, "advice": advice}, status=404)
