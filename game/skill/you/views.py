from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.pages.panels import edition_in_view
from game.skill.you.page import page, played_or
from game.views.cookie import player_of
from game.views.errors import found
from game.views.panels import render_panel


@require_safe
def you(request: HttpRequest, opened: str = "") -> HttpResponse:
    """`opened` names the part that is unfolded. `?offline` asks for the copy that a browser keeps."""
    player = player_of(request)
    edition = found(edition_in_view(player, request.GET.get("edition", "")))
    shown = edition if opened else played_or(player, edition)
    context = page(player, shown, is_offline="offline" in request.GET)
    return render_panel(request, "you/page.html", context | {"title": _("You"), "panel": opened or "you"})
