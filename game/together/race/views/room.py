"""A race has one address: the lobby, then a racer's own game or everyone's boards, then the results.

Its screen has a second, and takes the same actions.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.errors import Declined
from game.pages.game import on_run
from game.store.editions import find_edition
from game.store.players import PlayerRef
from game.together.race.options import Options, options_of
from game.together.race.pages import room_page
from game.together.race.pages.feed import race_feed, screen_feed
from game.together.race.pages.game_page import waiting_game
from game.together.race.store import computers, hosting, joining, locks, lookup, naming, rounds, tries
from game.together.race.store.progress import up_to_date
from game.together.race.store.room import Room, read_room
from game.together.race.views import strangers
from game.together.race.views.forms import ActionForm, EditionForm, OptionsForm
from game.together.race.views.outsiders import closed_to_outsiders
from game.views.access import is_stranger
from game.views.addresses import full_address, is_loopback
from game.views.cookie import caller_of, player_of, unless_revoked
from game.views.errors import found
from game.views.forms import cleaned
from game.views.play import render_game

_LIVE_PAGES = {"race": ("race/race.html", race_feed), "race-screen": ("race/screen.html", screen_feed)}


@require_safe
def new_room(request: HttpRequest) -> HttpResponse:
    return _show_form(request, {"hosted": "on"})


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    slug = cleaned(EditionForm(request.POST))["edition"]
    edition = found(find_edition(slug))
    try:
        options = OptionsForm(request.POST, Options()).options()
    except Declined as declined:
        return _show_form(request, request.POST.dict(), str(declined))
    return redirect("race", joining.create_race(edition.revision, options, caller_of(request)).token)


@require_http_methods(["GET", "HEAD", "POST"])
@unless_revoked
@closed_to_outsiders
def page(request: HttpRequest, token: str) -> HttpResponse:
    if is_stranger(request):
        return strangers.page(request, token)
    if request.method == "POST":
        return _answer(request, token, "race")
    race, player = up_to_date(found(lookup.find_race(token))), player_of(request)
    if "controls" in request.GET and player and race.host_id == player.id:
        return _show(request, race)
    try:
        if "ready" in request.GET and player and rounds.get_ready(race, player, caller_of(request)):
            return render(request, "game.html", waiting_game(race, player))
        run = rounds.run_to_play(race, player, caller_of(request))
    except Declined as declined:
        return _show(request, race, str(declined))
    return render_game(request, on_run(player, run)) if player and run else _show(request, race)


@require_http_methods(["GET", "HEAD", "POST"])
@unless_revoked
@closed_to_outsiders
def screen(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        return _answer(request, token, "race-screen")
    return _show(request, found(lookup.find_race(token)), route="race-screen")


def _answer(request: HttpRequest, token: str, route: str) -> HttpResponse:
    """A form that htmx sent gets only its problem, if any. The page stays, and its feed shows the change."""
    is_in_place = bool(getattr(request, "htmx", False))
    try:
        next_token = _act(request, token)
    except Declined as declined:
        if is_in_place:
            return render(request, "parts/outcome.html", {"problem": str(declined)}, status=400)
        return _show(request, found(lookup.find_race(token)), str(declined), route)
    return HttpResponse() if is_in_place else redirect(route, next_token)


def _act(request: HttpRequest, token: str) -> str:
    """Returns the token of the race to show next. Raises Declined."""
    race, sent = up_to_date(found(lookup.find_race(token))), cleaned(ActionForm(request.POST))
    action, name = sent["action"], sent["name"]
    caller, player = caller_of(request), player_of(request)
    if player and action in (None, "join", "start"):
        naming.change_name(race, caller.token_hash, name)
    match action:
        case "rematch":
            race = joining.rematch(race, caller)
        case "leave":
            joining.leave(race, player)
        case "start":
            hosting.start(race, player, sent["round"])
        case "join":
            joining.join(race, caller, sent["shown_name"] if name is None else name)
        case "options":
            hosting.change_options(race, player, OptionsForm(request.POST, options_of(race)).options())
        case "lock" | "unlock":
            hosting.set_locked(race, player, action == "lock")
        case "remove":
            hosting.remove(race, player, sent["racer"])
        case "let-back":
            hosting.let_back(race, player, sent["racer"])
        case "rename":
            hosting.rename(race, player, sent["racer"], name or "")
        case "hand-on":
            hosting.hand_on(race, player, sent["racer"])
        case "add-computer":
            computers.add(race, player, sent["opponent"])
        case "take-out-computer":
            computers.take_out(race, player, sent["opponent"])
        case "computer-game":
            computers.take_game(race, player, sent["opponent"], sent["round"], sent["moves"])
        case "again":
            tries.start_again(race, caller)
        case "pause":
            hosting.pause(race, player, sent["round"])
        case "go-on":
            hosting.go_on(race, player)
        case "teams":
            hosting.split_into_teams(race, player, sent["teams"])
        case "move":
            hosting.move_to_team(race, player, sent["racer"], sent["team"])
        case "end-round":
            hosting.end_round(race, player, sent["round"])
        case "end":
            hosting.end(race, player)
        case _:
            locks.announce(race)
    return race.token


def _show_form(request: HttpRequest, typed: dict[str, Any], problem: str = "") -> HttpResponse:
    context = room_page.live_form(typed) | {"title": _("Play live"), "problem": problem}
    return render(request, "race/new_room.html", context, status=400 if problem else 200)


def _show(request: HttpRequest, race: lookup.Race, problem: str = "", route: str = "race") -> HttpResponse:
    template, feed = _LIVE_PAGES[route]
    player = player_of(request)
    room = joining.reopen(read_room(race), player, caller_of(request).address)
    live = feed.page_context(race.token, feed.draw(room, player))
    context = live_page_context(request, room, player, live) | {"problem": problem}
    return render(request, template, context, status=400 if problem else 200)


def live_page_context(
    request: HttpRequest, room: Room, player: PlayerRef | None, live: dict[str, Any]
) -> dict[str, Any]:
    """For a room's page or its screen. `live` is what its feed gives."""
    address = full_address(request, reverse("race", args=[room.row.token]))
    return {
        **live,
        **room_page.race_page(room, player),
        "sections": live["parts"].get("sections", "").split(),
        "address": address,
        "join_address": full_address(request, reverse("join")).partition("//")[2].rstrip("/"),
        "is_loopback": is_loopback(address),
    }
