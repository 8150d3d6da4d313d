"""Friends, as a panel and as a page, and the badge on its link."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game import clock
from game.errors import Declined
from game.friends.news import count_unseen, has_people
from game.friends.page import friends_feed
from game.friends.seen import last_seen, note_seen
from game.groups.seasons.tallies import catch_up
from game.pages.panels import edition_in_view
from game.players.bars import why_barred
from game.players.membership import memberships_of
from game.players.names import name_of, set_name
from game.store.players import PlayerRef
from game.together.forms import NameForm
from game.together.race.pages.room_page import live_form
from game.together.race.store.lookup import all_races_of
from game.together.share.links import game_to_challenge, links_of
from game.views.cookie import caller_of, player_of, token_hash_of
from game.views.forms import cleaned
from game.views.panels import render_panel


class _SeenForm(forms.Form):
    at = forms.IntegerField(min_value=0)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest) -> HttpResponse:
    try:
        set_name(cleaned(NameForm(request.POST))["name"], caller_of(request))
        outcome = {"news": _("Saved.")} if request.method == "POST" else {}
    except Declined as declined:
        outcome = {"problem": str(declined)}
    player = player_of(request)
    edition = edition_in_view(player, "")
    context = live_form({"edition": edition and edition.id})
    context |= {"problem": why_barred(player.id if player else None)} | outcome
    context |= {
        "title": _("Friends"),
        "name": name_of(player),
        "has_races": all_races_of(player).exists(),
        "has_links": links_of(player).exists(),
        "to_challenge": game_to_challenge(player),
    }
    if player:
        context |= _people(request, player)
    return render_panel(request, "friends/panel.html", context, status=400 if "problem" in outcome else 200)


def _people(request: HttpRequest, player: PlayerRef) -> dict[str, Any]:
    if groups := [place.group for place in memberships_of(player)]:
        catch_up(groups)
    seen = last_seen(player.id)
    context = friends_feed.first_update(str(seen), player)
    is_looked_at = request.method != "HEAD" and "prefetch" not in request.headers.get("Sec-Purpose", "")
    if is_looked_at and (latest := context["feed_data"]["latest"]) > seen:
        note_seen(player.id, latest)
    return context | {"is_live": has_people(token_hash_of(request))}


@never_cache
@require_safe
def news_status(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    count = count_unseen(player) if player else 0
    # Translators: read out after the Friends link, while it has a dot.
    words = ngettext("%(count)s new thing from friends", "%(count)s new things from friends", count)
    return JsonResponse({"count": count, "words": words % {"count": count} if count else ""})


@require_POST
def mark_seen(request: HttpRequest) -> HttpResponse:
    """For news that reached an open page. Only its script knows whether anyone is looking."""
    form, player = _SeenForm(request.POST), player_of(request)
    if not form.is_valid():
        return HttpResponse("`at` must be a time in milliseconds.", status=400, content_type="text/plain")
    if player:
        note_seen(player.id, min(form.cleaned_data["at"], clock.now()))
    return HttpResponse(status=204)
