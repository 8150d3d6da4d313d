"""What a browser's background judging calls, and the game page on a habit's puzzle."""

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.errors import Declined
from game.limits import reports as limits
from game.limits.allowances import Allowance
from game.pages.panels import edition_in_view
from game.puzzles.codes import DamagedCode
from game.puzzles.links import UnknownEdition, linked_puzzle
from game.skill.habits import keeping, practice
from game.skill.habits.cards import cards_for
from game.skill.habits.reports import FaultyReport, Report
from game.skill.habits.words import HABITS
from game.views.cookie import player_of, token_hash_of, unless_revoked
from game.views.errors import found
from game.views.scripts import plain_refusal, posted_by_script

_requests = Allowance(limits.REQUESTS_AN_HOUR, 3600)
_TOO_OFTEN = f"The limit of {limits.REQUESTS_AN_HOUR} requests an hour about reports has been reached."


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    if not _requests.take(token_hash_of(request)):
        return plain_refusal(_TOO_OFTEN, 429)
    passed_over = [run for run in request.GET.getlist("skip")[: limits.GAMES_CAUGHT_UP] if run.isprintable()]
    return JsonResponse({"game": keeping.next_game(player_of(request), passed_over)})


@posted_by_script
def take_report(request: HttpRequest) -> HttpResponse:
    if not _requests.take(token_hash_of(request)):
        return plain_refusal(_TOO_OFTEN, 429)
    try:
        keeping.keep(token_hash_of(request), msgspec.json.decode(request.body, type=Report))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        return plain_refusal(f"The report cannot be read: {str(error)[:200]}.")
    except FaultyReport as fault:
        return plain_refusal(str(fault))
    except keeping.GameMovedOn:
        return plain_refusal("You have no finished game with that id and that seq.", 409)
    except Declined as declined:
        return plain_refusal(str(declined), declined.status)
    return HttpResponse(status=204)


@require_safe
@never_cache
def cards(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    edition = found(edition_in_view(player, request.GET.get("edition", "")))
    return render(request, "habits/cards.html", {"habits": cards_for(player, edition)})


@require_safe
@unless_revoked
def habit_puzzle(request: HttpRequest, habit: str, puzzle: str) -> HttpResponse:
    known = next((each for each in HABITS if each == habit), None)
    if not known:
        raise Http404
    try:
        linked = linked_puzzle(puzzle)
    except (DamagedCode, UnknownEdition):
        return redirect("shared-puzzle", puzzle)  # It names the cause.
    return render(request, "game.html", practice.game_page(token_hash_of(request), known, linked))
