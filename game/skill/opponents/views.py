from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.pages.panels import edition_in_view
from game.skill.opponents.page import page
from game.views.cookie import player_of
from game.views.errors import found
from game.views.panels import render_panel


@require_safe
def opponents(request: HttpRequest) -> HttpResponse:
    """`?offline` asks for the copy that a browser keeps, which marks it with what it remembers."""
    player = player_of(request)
    edition = found(edition_in_view(player, request.GET.get("edition", "")))
    context = {"title": _("Opponents"), "panel": "opponents", "is_kept": "offline" in request.GET}
    return render_panel(request, "opponents/page.html", page(player, edition) | context)
