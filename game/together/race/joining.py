"""The page where a room's code is typed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.errors import Declined, OverLimit
from game.together.race.codes import race_for_code
from game.views.cookie import caller_of

_LONGEST_TYPED = 40


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, code: str = "") -> HttpResponse:
    typed = (request.POST.get("code") or request.GET.get("code") or code).strip()[:_LONGEST_TYPED]
    problem, status = "", 200
    if typed:
        try:
            return redirect("race", race_for_code(typed, caller_of(request)).token)
        except Declined as declined:
            problem, status = str(declined), declined.status if isinstance(declined, OverLimit) else 404
    context = {"title": _("Join a room"), "typed": typed, "problem": problem}
    return render(request, "race/join.html", context, status=status)
