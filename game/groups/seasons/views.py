"""A group's past seasons, and one season's whole table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game import models
from game.formats import written_date
from game.groups.roster.access import members_only
from game.groups.seasons import past, tallies
from game.together.daily import deals
from game.views.errors import found


@require_safe
@members_only
def seasons(request: HttpRequest, viewer: models.Member) -> HttpResponse:
    tallies.catch_up([viewer.group])
    tables = [table for table in past.tables_of([viewer], past.finished_months(viewer.group)) if table.lines]
    context = {"title": _("Past months"), "group": viewer.group, "tables": tables}
    return render(request, "seasons/seasons.html", context)


@require_safe
@members_only
def season(request: HttpRequest, viewer: models.Member, month: str) -> HttpResponse:
    tallies.catch_up([viewer.group])
    today = deals.today()
    known = [*past.finished_months(viewer.group), today.replace(day=1)]
    first = found({each.isoformat()[:7]: each for each in known}.get(month))
    (table,) = past.tables_of([viewer], [first])
    context = {"title": written_date(first, "month"), "group": viewer.group, "table": table}
    return render(request, "seasons/season.html", context | {"is_over": first < today.replace(day=1)})
