"""The panels that explain the game: All games, Stars and How to play."""

from typing import Any

from game.pages.panels import about
from game.play import replies
from game.rules.edition import Edition, Piece, family_of
from game.rules.record import CLEAN_RUNS_FOR_STAR, CLEAN_SCORE
from game.rules.run import MODES, UNDO_WINDOW, Mode
from game.store.editions import offered_editions
from game.store.players import PlayerRef
from game.store.records import BriefRecord, briefs_of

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


def games(player: PlayerRef | None) -> dict[str, Any]:
    briefs = briefs_for(player)
    cards = [
        {
            "edition": edition.rules,
            "pieces": _showpieces(edition),
            "modes": modes_for(edition),
            "record": replies.record(briefs.get(edition.id, BriefRecord())),
        }
        for edition in offered_editions()
    ]
    return {"cards": cards}


def stars(player: PlayerRef | None, edition: Edition) -> dict[str, Any]:
    record = replies.record(briefs_for(player).get(edition.id, BriefRecord()))
    context: dict[str, Any] = {"record": record, "stars": STARS, "clean_needed": CLEAN_RUNS_FOR_STAR}
    return context | about(edition)


def how_to_play(edition: Edition) -> dict[str, Any]:
    totals = [running[-1] for running in edition.running_totals]
    odds = [
        (
            edition.pieces[piece.id],
            [100 * weight / total for weight, total in zip(piece.weights, totals, strict=True)],
        )
        for piece in edition.rules.pieces
    ]
    return {"odds": odds, "undo_window": UNDO_WINDOW} | about(edition)


def modes_for(edition: Edition) -> list[Mode]:
    return [mode for mode in MODES if mode != "hunt" or edition.rules.streak_cap > 1]


def briefs_for(player: PlayerRef | None) -> dict[str, BriefRecord]:
    return briefs_of(player.id) if player else {}


def _showpieces(edition: Edition) -> list[Piece]:
    """The flattest piece of each of the last families, last first, as those set an edition apart."""
    flattest: dict[str, Piece] = {}
    for piece in edition.pieces.values():
        family = family_of(piece.id)
        if family not in flattest or piece.height < flattest[family].height:
            flattest[family] = piece
    return list(reversed(flattest.values()))[:_PIECES_PICTURED]
