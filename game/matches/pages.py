"""The game page of a match against a recorded game."""

from game import models
from game.matches.opponents.roster import MATCH_HANDS
from game.pages.game import GamePage, on_run
from game.play.opening import proposed_session, runs_of
from game.rules.edition import Edition
from game.rules.match import Match, Rival, recorded_moves
from game.store import log
from game.store.editions import edition_at
from game.store.matches import hands_in, match_columns
from game.store.players import find_player


def on_match(
    token_hash: str, edition: Edition, seed: int, match: Match, *, passes_endings: bool = False
) -> GamePage:
    """The player's latest match against just these moves, begun now if they have none."""
    player, columns = find_player(token_hash), match_columns(edition, seed, match)
    row = runs_of(player).filter(edition_id=edition.revision, seed=seed, **columns).first()
    if player and row and not (row.over and passes_endings):
        return on_run(player, row)
    kind, stored = columns["kind"], columns["match"]
    session = proposed_session(
        token_hash, player, edition, "standard", seed, after=row, kind=kind, match=stored
    )
    return GamePage(session, {"run": session["run"]})


def can_be_rival(row: models.Run) -> bool:
    return not row.has_goal and row.placements > 0


def against_own_game(token_hash: str, row: models.Run) -> GamePage:
    hands = hands_in(row.match) or MATCH_HANDS
    rival = Rival("self", recorded_moves(log.stream_commands(row.pk, row.seq), hands))
    return on_match(token_hash, edition_at(row.revision), row.seed, Match(hands, rival), passes_endings=True)
