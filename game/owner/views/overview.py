from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.owner import pages
from game.store.site.owner_access import access_ends
from game.views.cookie import caller_of
from game.views.owner import owner_only

_ACTIONS_LISTED = 50


@owner_only
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    context = {"title": _("Your site"), "is_wide": True, "access_ends": access_ends(request.COOKIES)}
    return render(request, "owner/overview.html", context | pages.overview(caller_of(request).zone))


@owner_only
@require_safe
def record(request: HttpRequest) -> HttpResponse:
    page = Paginator(pages.actions(), _ACTIONS_LISTED).get_page(request.GET.get("page"))
    context = {"title": _("What was done"), "page": page, "recorded": pages.recorded(list(page))}
    return render(request, "owner/record.html", context)
