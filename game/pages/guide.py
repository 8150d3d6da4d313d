"""The panels that explain the game: the chooser and How to play."""

from typing import Any

from game.pages.edition_words import summary_of
from game.pages.panels import about
from game.play import replies
from game.players.statistics import reachable_bonuses
from game.rules.edition import Edition
from game.rules.run import MODES, UNDO_WINDOW, Mode
from game.store.editions import offered_editions
from game.store.players import PlayerRef
from game.store.records import BriefRecord, briefs_of


def games(player: PlayerRef | None, slug: str) -> dict[str, Any]:
    briefs, editions = briefs_for(player), offered_editions()
    cards = [
        (edition, summary_of(edition.rules), replies.record(briefs.get(edition.id, BriefRecord())))
        for edition in editions
    ]
    modes = {
        mode: [edition.rules for edition in editions if mode in modes_for(edition)]
        for mode in MODES
        if mode != "standard"
    }
    return {
        "cards": cards,
        "chosen": slug if any(edition.id == slug for edition in editions) else editions[0].id,
        "modes": {mode: offered for mode, offered in modes.items() if offered},
    }


def how_to_play(edition: Edition) -> dict[str, Any]:
    totals = [running[-1] for running in edition.running_totals]
    odds = [
        (
            edition.pieces[piece.id],
            [100 * weight / total for weight, total in zip(piece.weights, totals, strict=True)],
        )
        for piece in edition.rules.pieces
    ]
    return {
        "modes": modes_for(edition),
        "odds": odds,
        "is_always_fair": edition.deals_only_placeable_hands,
        "undo_window": UNDO_WINDOW,
        "bonuses": reachable_bonuses(edition),
    } | about(edition)


def modes_for(edition: Edition) -> list[Mode]:
    return [mode for mode in MODES if mode != "hunt" or edition.rules.streak_cap > 1]


def briefs_for(player: PlayerRef | None) -> dict[str, BriefRecord]:
    return briefs_of(player.id) if player else {}
