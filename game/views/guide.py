"""The panels that explain the game: All games, Stars, How to play and Settings."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from game.play import replies
from game.rules.edition import Edition, Piece, family_of
from game.rules.record import CLEAN_RUNS_FOR_STAR, CLEAN_SCORE
from game.rules.run import MODES, UNDO_WINDOW, Mode
from game.store.editions import offered_editions
from game.store.records import BriefRecord, briefs_of
from game.views.cookie import player_of
from game.views.panels import edition_in_view, render_panel

STARS = (
    ("first-piece", "First piece", "Place a piece."),
    ("first-line", "First line", "Clear a row or a column."),
    ("double", "Double", "Clear two or more lines with one piece."),
    ("cross", "Cross", "Clear a row and a column with one piece."),
    ("ten-lines", "Ten lines", "Clear ten lines in one run."),
    ("score-300", "300 points", "Reach 300 points."),
    ("score-600", "600 points", "Reach 600 points."),
    (
        "three-runs",
        "Three clean runs",
        f"Finish three different deals with {CLEAN_SCORE} points or more: first try, no undo, no hints.",
    ),
)
_PIECES_PICTURED = 9


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    briefs = briefs_for(request)
    cards = [
        {
            "edition": edition.rules,
            "pieces": _showpieces(edition),
            "modes": modes_for(edition),
            "record": replies.record(briefs.get(edition.id, BriefRecord())),
        }
        for edition in offered_editions()
    ]
    return render_panel(request, "games", {"cards": cards})


@require_safe
def stars(request: HttpRequest) -> HttpResponse:
    edition = edition_in_view(request)
    record = replies.record(briefs_for(request).get(edition.id, BriefRecord()))
    context = {"record": record, "stars": STARS, "clean_needed": CLEAN_RUNS_FOR_STAR}
    return render_panel(request, "stars", context | about(edition))


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    edition = edition_in_view(request)
    totals = [running[-1] for running in edition.running_totals]
    odds = [
        (
            edition.pieces[piece.id],
            [100 * weight / total for weight, total in zip(piece.weights, totals, strict=True)],
        )
        for piece in edition.rules.pieces
    ]
    return render_panel(request, "help", {"odds": odds, "undo_window": UNDO_WINDOW} | about(edition))


@require_safe
def settings(request: HttpRequest) -> HttpResponse:
    return render_panel(request, "settings", {})


def modes_for(edition: Edition) -> list[Mode]:
    return [mode for mode in MODES if mode != "hunt" or edition.rules.streak_cap > 1]


def briefs_for(request: HttpRequest) -> dict[str, BriefRecord]:
    player = player_of(request)
    return briefs_of(player.id) if player else {}


def about(edition: Edition) -> dict[str, object]:
    """The context of a panel that is about one edition, with tabs for the others."""
    return {
        "edition": edition.rules,
        "slug": edition.id,
        "editions": [other.rules for other in offered_editions()],
    }


def _showpieces(edition: Edition) -> list[Piece]:
    """The flattest piece of each of the last families, last first, as those set an edition apart."""
    flattest: dict[str, Piece] = {}
    for piece in edition.pieces.values():
        family = family_of(piece.id)
        if family not in flattest or piece.height < flattest[family].height:
            flattest[family] = piece
    return list(reversed(flattest.values()))[:_PIECES_PICTURED]
