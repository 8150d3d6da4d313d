"""Playing the daily deal, and its board."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from game import models
from game.errors import Declined
from game.play.opening import stored_session
from game.store.editions import edition_at, find_edition
from game.together import daily as dailies
from game.views.addresses import full_address
from game.views.cookie import player_of, unless_revoked, visitor
from game.views.errors import error_page
from game.views.play import deal_page, game_page
from game.views.together.frames import Frame, Viewer, live_context, part
from game.views.together.overview import name_of, take_name


def _find_daily(slug: str, day: str) -> models.Daily:
    """Today's if no day is given. A day that nobody opened never had a deal."""
    try:
        wanted = date.fromisoformat(day) if day else dailies.today()
    except ValueError:
        raise Http404 from None
    if wanted == dailies.today() and (edition := find_edition(slug)):
        return dailies.todays_daily(edition)
    if daily := models.Daily.objects.filter(slug=slug, day=wanted).first():
        return daily
    raise Http404


@require_safe
@unless_revoked
def play(request: HttpRequest, edition: str) -> HttpResponse:
    daily, player = _find_daily(edition, request.GET.get("day", "")), player_of(request)
    attempt = dailies.attempt_at(daily, player)
    is_practice = attempt.ended and "again" in request.GET if attempt else daily.day != dailies.today()
    if is_practice:
        return deal_page(request, edition_at(daily.edition_id), "standard", daily.seed)
    if attempt is None or player is None:
        try:
            player, attempt = dailies.begin_attempt(daily, *visitor(request))
        except Declined as declined:
            return error_page(request, 429, "Not just now", str(declined))
    return game_page(request, stored_session(player, attempt.run), {"run": attempt.run.uuid})


@require_http_methods(["GET", "HEAD", "POST"])
def board(request: HttpRequest, edition: str) -> HttpResponse:
    daily, player, problem = _find_daily(edition, request.GET.get("day", "")), player_of(request), ""
    if request.method == "POST":
        try:
            take_name(request)
            dailies.set_posted(daily, player, posted=request.POST.get("action") != "withdraw")
            return redirect(reverse("daily-board", args=[edition], query={"day": str(daily.day)}))
        except Declined as declined:
            problem = str(declined)
    attempt, rules = dailies.attempt_at(daily, player), edition_at(daily.edition_id).spec
    in_a_row = dailies.days_in_a_row(player, daily.day)
    context = {
        "title": f"Daily {rules.title}",
        "daily": daily,
        "is_today": daily.day == dailies.today(),
        "attempt": attempt,
        "result": _result_text(request, rules.title, attempt, in_a_row) if attempt and attempt.ended else "",
        "in_a_row": in_a_row,
        "earlier": dailies.days_before(daily.slug, daily.day, player),
        "name": name_of(request),
        "problem": problem,
    }
    context |= live_context(request, "daily", str(daily.pk), board_frame)
    return render(request, "together/board.html", context, status=400 if problem else 200)


def board_frame(subject: str, viewer: Viewer) -> Frame:
    is_id = subject.isdecimal() and len(subject) < 19
    daily = models.Daily.objects.filter(pk=int(subject)).first() if is_id else None
    if daily is None:
        return Frame({}, is_last=True)
    entries = list(dailies.entries_of(daily)[: dailies.ENTRIES_SHOWN])
    scores = [entry.score for entry in entries]
    rows = [(scores.index(entry.score) + 1, entry) for entry in entries]
    own = dailies.attempt_at(daily, viewer.player)
    if own and own.posted and own not in entries:
        rows.append((dailies.rank_of(own), own))
    return Frame(
        {"entries": part("entries", {"rows": rows, "own": own})}, topics={dailies.board_topic(daily)}
    )


def _result_text(request: HttpRequest, title: str, attempt: models.Attempt, in_a_row: int) -> str:
    day = attempt.daily.day
    lines = f"{attempt.lines:,} line{pluralize(attempt.lines)}"
    figures = f"{attempt.score:,} points, {lines}, {attempt.placements:,} pieces"
    return "\n".join(
        (
            f"Block Fit daily {title}, {day.day} {day:%b %Y}",
            figures
            + ("" if attempt.is_clean else " (with help)")
            + (f", {in_a_row} days in a row" * (in_a_row > 1)),
            full_address(request, reverse("daily", args=[attempt.daily.slug])),
        )
    )
