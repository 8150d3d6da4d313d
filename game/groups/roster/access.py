"""For any view under `/groups/<token>/`. Whoever is not a member does not even learn that it exists."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from game import models
from game.groups.roster.locks import NotAllowed
from game.players.membership import member_at
from game.views.cookie import player_of
from game.views.errors import found

View = Callable[..., HttpResponseBase]


def members_only(view: View) -> View:
    """The view gets the viewer's `Member`, with its group, in place of the address's token."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str, **named: object) -> HttpResponseBase:
        response = view(request, found(member_at(token, player_of(request))), **named)
        add_never_cache_headers(response)  # The next player on this device may be no member.
        return response

    return guarded


def leader_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, member: models.Member, **named: object) -> HttpResponseBase:
        if not member.is_leader:
            raise NotAllowed(_("Only the group’s leader can do that."))
        return view(request, member, **named)

    return members_only(guarded)
