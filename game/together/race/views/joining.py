"""The page where a room's code is typed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.codes import LONGEST_TYPED, token_in_link
from game.errors import Declined, OverLimit
from game.together.race.store.codes import race_for_code
from game.together.race.store.lookup import find_race
from game.together.race.views.forms import CodeForm
from game.views.access import is_stranger
from game.views.cookie import caller_of
from game.views.forms import cleaned


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, code: str = "") -> HttpResponse:
    posted, asked = (cleaned(CodeForm(data))["code"] for data in (request.POST, request.GET))
    typed = (posted or asked or code).strip()[:LONGEST_TYPED]
    problem, status = "", 200
    # A token cannot be guessed, so a link spends none of the allowance for codes.
    if (token := token_in_link(typed, "race")) and find_race(token):
        return redirect("race", token)
    if typed:
        try:
            return redirect("race", race_for_code(typed, caller_of(request)).token)
        except Declined as declined:
            problem, status = str(declined), declined.status if isinstance(declined, OverLimit) else 404
            status = 403 if status == 404 and is_stranger(request) else status
    context = {"title": _("Join a room"), "typed": typed, "problem": problem}
    return render(request, "race/join.html", context, status=status)
