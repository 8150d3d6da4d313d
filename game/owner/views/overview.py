from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.store.kinds import offered_features
from game.views.owner import owner_only


@owner_only
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    sections = [section for feature in offered_features() for section in feature.owner_sections()]
    problems = [problem for feature in offered_features() for problem in feature.setup_problems()]
    context = {"title": _("Your site"), "sections": sections, "problems": problems}
    return render(request, "owner/overview.html", context)
