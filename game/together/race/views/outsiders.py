"""What every address of a group's room answers to someone who is not a member. It names nothing of either."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from game.together.race.store.lookup import find_race, is_for_a_group
from game.together.race.store.members import is_closed_to
from game.views.cookie import player_of


def closed_to_outsiders(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that takes a room's `token`."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str, **arguments: Any) -> HttpResponse:
        race = find_race(token) if is_for_a_group(token) else None
        if race is None or not is_closed_to(race, player_of(request)):
            return view(request, token, **arguments)
        return render(request, "race/outsider.html", {"title": _("This room is for one group")}, status=403)

    return guarded
