"""The panels about a player's past: Your runs and Statistics."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from game.play.opening import runs_of
from game.players.statistics import played_runs, statistics_of
from game.store.editions import edition_at
from game.store.records import Standing
from game.views.chart import score_chart
from game.views.cookie import seat_of
from game.views.guide import about, modes_for, standings_for
from game.views.panels import edition_in_view, render_panel

RUNS_PER_PAGE = 10


@require_safe
def runs(request: HttpRequest) -> HttpResponse:
    seat = seat_of(request)
    page = Paginator(played_runs(seat), RUNS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "runs": [(run, edition_at(run.edition_id).spec.title) for run in page],
        "current": runs_of(seat).values_list("uuid", flat=True).first(),
    }
    return render_panel(request, "runs", context)


@require_safe
def statistics(request: HttpRequest) -> HttpResponse:
    edition = edition_in_view(request)
    standing = standings_for(request).get(edition.id, Standing())
    figures = statistics_of(seat_of(request), edition)
    bests = standing.record.mode_bests
    context = {
        "figures": figures,
        "standing": standing,
        "chart": score_chart(figures.recent),
        "most_clears": max(figures.clears, default=0),
        "mode_bests": [(mode, bests.get(mode)) for mode in dict.fromkeys([*modes_for(edition), *bests])],
    }
    return render_panel(request, "statistics", context | about(edition))
