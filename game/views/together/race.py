"""A race has one address: the lobby, then a racer's own game or everyone's boards, then the standings."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from game import models
from game.errors import Declined
from game.play.authority import run_topic
from game.play.opening import stored_session
from game.rules.board import empty_board
from game.store.editions import edition_at, find_edition
from game.store.players import PlayerRef
from game.together import races
from game.views.addresses import full_address
from game.views.cookie import player_of, unless_revoked, visitor
from game.views.errors import error_page
from game.views.play import game_page
from game.views.together.frames import Frame, Viewer, live_context, part
from game.views.together.overview import name_of, take_name
from game.views.together.small_board import small_board


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    slug = request.POST.get("edition", "")
    edition = find_edition(slug) if slug.isprintable() else None
    if edition is None:
        raise Http404
    try:
        return redirect("race", races.create_race(edition.revision, *visitor(request)).token)
    except Declined as declined:
        return error_page(request, 429, "Not just now", str(declined))


@require_http_methods(["GET", "HEAD", "POST"])
@unless_revoked
def page(request: HttpRequest, token: str) -> HttpResponse:
    race, problem = get_object_or_404(models.Race, token=token), ""
    try:
        if request.method == "POST":
            return redirect("race", _act(request, race).token)
        player, racers = player_of(request), races.racers_of(race)
        own = _own(racers, player)
        if player and own and not own.over and races.phase_of(race, racers) == "racing":
            run = races.run_of(own, *visitor(request))
            return game_page(request, stored_session(player, run), {"run": run.uuid})
    except Declined as declined:
        problem = str(declined)
    title = f"{edition_at(race.edition_id).spec.title} race"
    context = {"title": title, "address": full_address(request, request.path), "name": name_of(request)}
    context |= {"problem": problem, **live_context(request, "race", token, race_frame)}
    return render(request, "together/race.html", context, status=400 if problem else 200)


def _act(request: HttpRequest, race: models.Race) -> models.Race:
    """Returns the race to show next."""
    action = request.POST.get("action")
    if action == "rematch":
        return races.rematch(race, *visitor(request))
    if action == "leave":
        races.leave(race, player_of(request))
        return race
    take_name(request)
    if action == "start":
        races.start(race, player_of(request))
    elif action == "join":
        races.join(race, *visitor(request))
    else:
        races.announce(race)
    return race


def _own(racers: list[models.Racer], player: PlayerRef | None) -> models.Racer | None:
    return next((racer for racer in racers if player and racer.player_id == player.id), None)


def race_frame(token: str, viewer: Viewer) -> Frame:
    race = models.Race.objects.filter(token=token).select_related("rematch").first()
    if race is None:
        return Frame({}, is_last=True)
    edition, racers = edition_at(race.edition_id), races.racers_of(race)
    phase, own = races.phase_of(race, racers), _own(racers, viewer.player)
    cards: list[dict[str, Any]] = [
        {
            "name": racer.player.name or f"Player {racers.index(racer) + 1}",
            "place": place,
            "score": racer.score,
            "over": racer.over,
            "is_own": racer == own,
            "board": small_board(racer.board or empty_board(edition), edition.size),
            "order": racer.pk,
        }
        for place, racer in races.standings(racers)
    ]
    context = {
        "phase": phase,
        "race": race,
        "own": own,
        # Until the end, boards keep their places so that the eye can follow one.
        "cards": cards if phase == "finished" else sorted(cards, key=lambda card: card["order"]),
        "winners": [card for card in cards if card["place"] == 1],
        "can_start": len(racers) >= races.FEWEST_RACERS,
        "is_full": len(racers) >= races.MOST_RACERS,
    }
    changes_at = {"countdown": race.starts, "racing": race.ends}.get(phase, 0)
    return Frame(
        {name: part(name, context) for name in ("phase", "racers", "actions")},
        {
            "phase": phase,
            "until": changes_at,
            "plays": phase == "racing" and own is not None and not own.over,
        },
        {races.race_topic(race), *(run_topic(each.player.key, each.run.uuid) for each in racers if each.run)},
        changes_at,
    )
