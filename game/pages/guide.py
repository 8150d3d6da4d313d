"""The panels that explain the game: All games, Stars and How to play."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from game.pages.edition_words import summary_of
from game.pages.panels import about
from game.play import replies
from game.players.statistics import reachable_bonuses
from game.rules.edition import Edition, Piece, family_of
from game.rules.record import CLEAN_RUNS_FOR_STAR
from game.rules.run import MODES, UNDO_WINDOW, Mode
from game.store.editions import offered_editions
from game.store.players import PlayerRef
from game.store.records import BriefRecord, briefs_of

STARS = (
    ("first-piece", _("First piece"), _("Place a piece.")),
    ("first-line", _("First line"), _("Clear a row or a column.")),
    ("double", _("Double"), _("Clear two or more lines with one piece.")),
    ("cross", _("Cross"), _("Clear a row and a column with one piece.")),
    ("ten-lines", _("Ten lines"), _("Clear ten lines in one game.")),
    ("score-300", _("300 points"), _("Reach 300 points.")),
    ("score-600", _("600 points"), _("Reach 600 points.")),
    (
        "three-runs",
        _("Three clean games"),
        _("Finish three games with 100 points or more, each on a first try with no undo or hints."),
    ),
)
_PIECES_PICTURED = 9


def games(player: PlayerRef | None) -> dict[str, Any]:
    briefs = briefs_for(player)
    cards: list[dict[str, Any]] = [
        {
            "edition": edition.rules,
            "pieces": _showpieces(edition),
            "summary": summary_of(edition.rules),
            "other_modes": [mode for mode in modes_for(edition) if mode != "standard"],
            "record": replies.record(briefs.get(edition.id, BriefRecord())),
        }
        for edition in offered_editions()
    ]
    return {"cards": cards, "has_combos": any("hunt" in card["other_modes"] for card in cards)}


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
    return {"odds": odds, "undo_window": UNDO_WINDOW, "bonuses": reachable_bonuses(edition)} | about(edition)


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
