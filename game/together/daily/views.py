"""Playing the daily deal, and its ranking."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.errors import Declined
from game.pages.game import on_deal, on_run
from game.store.editions import edition_at, find_edition
from game.together.daily import attempts, deals, pages, service
from game.together.daily.featured import featured_slug
from game.together.forms import NameAndActionForm
from game.views.addresses import full_address
from game.views.cookie import caller_of, player_of, token_hash_of, unless_revoked
from game.views.errors import found
from game.views.forms import cleaned
from game.views.play import render_game


@require_safe
@unless_revoked
def play(request: HttpRequest, edition: str) -> HttpResponse:
    player = player_of(request)
    daily = found(attempts.daily_open_to(player, edition, _day_in(request)))
    attempt = attempts.attempt_at(daily, player)
    if (attempt.ended and "again" in request.GET) if attempt else daily.day != deals.today():
        return render_game(
            request, on_deal(token_hash_of(request), edition_at(daily.edition_id), "standard", daily.seed)
        )
    if player is None:
        return render_game(request, pages.first_game(daily, token_hash_of(request)), pages.extras_of(daily))
    attempt = attempt or attempts.begin_attempt(daily, caller_of(request))
    return render_game(request, on_run(found(player_of(request)), attempt.run))


@require_http_methods(["GET", "HEAD", "POST"])
def ranking(request: HttpRequest, edition: str = "") -> HttpResponse:
    player, problem = player_of(request), ""
    edition = edition or featured_slug(player)
    daily = found(attempts.daily_open_to(player, edition, _day_in(request)))
    if request.method == "POST" and not (problem := _post_or_withdraw(request, daily)):
        query = {"day": str(daily.day)} | ({"ranking": "1"} if "ranking" in request.GET else {})
        return redirect(reverse("daily-board", args=[edition], query=query))
    context = pages.ranking(daily, player, _address_to_share(request, edition))
    # A member's page opens on their group, unless they have just come from the public ranking's form.
    context |= {"problem": problem, "is_posting": bool(problem) or "ranking" in request.GET}
    return render(request, "daily/ranking.html", context, status=400 if problem else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def summary(request: HttpRequest, edition: str) -> HttpResponse:
    """For the game's ending, which posts the score without leaving its page."""
    player = player_of(request)
    daily = found(attempts.daily_open_to(player, edition, _day_in(request)))
    if request.method == "POST" and (problem := _post_or_withdraw(request, daily)):
        return JsonResponse({"problem": problem}, status=400)
    answer = found(pages.summary(daily, player, _address_to_share(request, edition)))
    return JsonResponse(answer | {"csrf": get_token(request)})


@require_safe
@never_cache
def status(request: HttpRequest, edition: str = "") -> HttpResponse:
    player = player_of(request)
    slug = found(find_edition(edition)).id if edition else featured_slug(player)
    return JsonResponse(pages.status(slug, player))


def _post_or_withdraw(request: HttpRequest, daily: deals.Daily) -> str:
    """Returns the problem, if there is one."""
    sent = cleaned(NameAndActionForm(request.POST))
    try:
        if sent["action"] == "withdraw":
            service.withdraw(daily, caller_of(request))
        else:
            service.post(daily, caller_of(request), sent["name"], sent["shown_name"])
    except Declined as declined:
        return str(declined)
    return ""


def _address_to_share(request: HttpRequest, edition: str) -> str:
    return full_address(request, reverse("daily", args=[edition]))


def _day_in(request: HttpRequest) -> date:
    day = request.GET.get("day")
    try:
        return date.fromisoformat(day) if day else deals.today()
    except ValueError:
        raise Http404 from None
