"""A race has one address: the lobby, then a racer's own game or everyone's boards, then the results."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from game.errors import Declined
from game.pages.game import on_run
from game.store.editions import find_edition
from game.together.names import set_name
from game.together.race import hosting, pages, service
from game.together.race.feed import race_feed
from game.together.race.options import Options, options_of, read_options
from game.together.race.room import read_room
from game.views.addresses import full_address
from game.views.cookie import caller_of, player_of, unless_revoked
from game.views.errors import found
from game.views.play import render_game


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    slug = request.POST.get("edition", "")
    edition = found(find_edition(slug) if slug.isprintable() else None)
    options = read_options(request.POST, Options())
    return redirect("race", service.create_race(edition.revision, options, caller_of(request)).token)


@require_http_methods(["GET", "HEAD", "POST"])
@unless_revoked
def page(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        return _act(request, token)
    race, player = found(service.find_race(token)), player_of(request)
    try:
        run = service.run_to_play(read_room(race), player, caller_of(request))
    except Declined as declined:
        return _show(request, token, str(declined))
    return render_game(request, on_run(player, run)) if player and run else _show(request, token)


def _act(request: HttpRequest, token: str) -> HttpResponse:
    race, caller, action = found(service.find_race(token)), caller_of(request), request.POST.get("action")
    player = player_of(request)
    try:
        if action in (None, "join", "start") and not race.gives_names:
            set_name(request.POST.get("name"), caller)
        match action:
            case "rematch":
                race = service.rematch(race, caller)
            case "leave":
                service.leave(race, player)
            case "start":
                service.start(race, player)
            case "join":
                service.join(race, caller)
            case "options":
                hosting.change_options(race, player, read_options(request.POST, options_of(race)))
            case "lock" | "unlock":
                hosting.set_locked(race, player, action == "lock")
            case "remove":
                hosting.remove(race, player, _chosen_racer(request))
            case "rename":
                hosting.rename(race, player, _chosen_racer(request), request.POST.get("name", ""))
            case "hand-on":
                hosting.hand_on(race, player, _chosen_racer(request))
            case "end-round":
                hosting.end_round(race, player)
            case "end":
                hosting.end(race, player)
            case _:
                service.announce(race)
    except Declined as declined:
        return _show(request, token, str(declined))
    return redirect("race", race.token)


def _chosen_racer(request: HttpRequest) -> int:
    typed = request.POST.get("racer", "")
    return int(typed) if typed.isdecimal() and len(typed) < 19 else 0


def _show(request: HttpRequest, token: str, problem: str = "") -> HttpResponse:
    race, player = found(service.find_race(token)), player_of(request)
    context = race_feed.first_update(token, player) | pages.race_page(race, player)
    context |= {"address": full_address(request, request.path), "problem": problem}
    return render(request, "race/race.html", context, status=400 if problem else 200)
