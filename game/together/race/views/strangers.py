"""On a site that keeps strangers out, an open room's link is an invitation. It shows nobody who is inside."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.errors import Declined
from game.together.race.store import joining, lookup
from game.together.race.store.room import read_room
from game.together.race.views.forms import ActionForm
from game.views.access import refuse
from game.views.cookie import caller_of
from game.views.forms import cleaned


def page(request: HttpRequest, token: str) -> HttpResponse:
    race, sent = lookup.find_race(token), cleaned(ActionForm(request.POST))
    is_posted, problem = request.method == "POST", None
    if race is None or not (room := read_room(race)).is_open or (is_posted and sent["action"] != "join"):
        return refuse(request)
    try:
        joining.check_takes_strangers(room)
    except Declined as declined:
        return refuse(request, declined)
    if is_posted:
        try:
            joining.join_as_stranger(race, caller_of(request), sent["name"])
            return redirect("race", token)
        except Declined as declined:
            problem = declined
    context = {"title": race.title or _("Join a room"), "asks_name": not race.gives_names, "problem": problem}
    return render(request, "race/stranger.html", context, status=problem.status if problem else 200)
