"""The panels about a player's past: Your runs and Statistics."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from game.play.opening import runs_of
from game.players.statistics import played_runs, statistics_of
from game.store.editions import edition_at
from game.store.records import BriefRecord
from game.views.chart import score_chart
from game.views.cookie import player_of
from game.views.guide import about, briefs_for, modes_for
from game.views.panels import edition_in_view, render_panel

RUNS_PER_PAGE = 10


@require_safe
def runs(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    page = Paginator(played_runs(player), RUNS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "runs": [(run, edition_at(run.edition_id).spec.title) for run in page],
        "current": runs_of(player).values_list("uuid", flat=True).first(),
    }
    return render_panel(request, "runs", context)


@require_safe
def statistics(request: HttpRequest) -> HttpResponse:
    edition = edition_in_view(request)
    brief = briefs_for(request).get(edition.id, BriefRecord())
    figures = statistics_of(player_of(request), edition)
    bests = brief.record.mode_bests
    context = {
        "figures": figures,
        "record": brief.record,
        "chart": score_chart(figures.recent),
        "most_clears": max(figures.clears, default=0),
        "mode_bests": [(mode, bests.get(mode)) for mode in dict.fromkeys([*modes_for(edition), *bests])],
    }
    return render_panel(request, "statistics", context | about(edition))
