from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.study import pages
from game.views.cookie import player_of, unless_revoked


@require_safe
@unless_revoked
def study(request: HttpRequest) -> HttpResponse:
    """The browser reads the position, so that any address opens offline too."""
    context = pages.study_page(player_of(request), request.GET.get("revision", ""))
    return render(request, "study/study.html", context)


@require_safe
@never_cache
@unless_revoked
def under_way(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"sessions": pages.sessions_under_way(player_of(request))})
