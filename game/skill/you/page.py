"""You: how a player is doing in one edition, what to play next, and their stars and goals."""

from typing import Any

from game.adventure.progress import progress_of
from game.adventure.stages.worlds import adventure
from game.matches.opponents.roster import OPPONENTS
from game.pages.edition_words import shown_rules
from game.pages.guide import briefs_for, modes_for
from game.pages.history import recent_games
from game.pages.panels import about
from game.play import replies
from game.players.statistics import (
    Statistics,
    best_first_try,
    played_games,
    played_revisions,
    played_runs,
    statistics_of,
)
from game.rules.edition import Edition
from game.rules.record import CLEAN_RUNS_FOR_STAR
from game.skill.habits.cards import cards_for
from game.skill.rating.standing import Standing, standings_of
from game.skill.you import answer
from game.skill.you.goals import ladders_of, puzzles_solved
from game.skill.you.stars import stars_of
from game.store.editions import edition_at, find_edition, listing_order, offered_editions
from game.store.players import PlayerRef
from game.store.records import BriefRecord
from game.store.setups import IS_STAGE

GAMES_LISTED = 3


def page(player: PlayerRef | None, edition: Edition, *, is_offline: bool = False) -> dict[str, Any]:
    """The offline copy is nobody's. It lists every edition, and the browser hides those not played."""
    brief = briefs_for(player).get(edition.id, BriefRecord())
    figures, bests = statistics_of(player, edition), brief.record.mode_bests
    others = offered_editions() if is_offline else map(edition_at, played_revisions(player))
    listed = {each.id: shown_rules(each) for each in (*others, edition)}
    progress = _progress(player, edition, figures) if player and figures.runs and not is_offline else {}
    recent = recent_games(player, GAMES_LISTED)
    if player and not recent and not is_offline:
        progress = _without_games(player)
    return (
        about(edition)
        | progress
        | {
            "is_offline": is_offline,
            "habits": {} if is_offline else cards_for(player, edition),
            "pictured": edition,
            "editions": [listed[slug] for slug in sorted(listed, key=listing_order)],
            "record": replies.record(brief),
            "stars": stars_of(edition),
            "clean_needed": CLEAN_RUNS_FOR_STAR,
            "figures": figures,
            "has_hollow_dots": any(run.practice or run.assisted for run in figures.recent),
            "best_first_try": best_first_try(player, edition, brief.record.best_fresh),
            "longest_combo": max(figures.longest_streak, bests.get("hunt", 0)),
            "most_clears": max(figures.clears, default=0),
            "mode_bests": [(mode, bests.get(mode)) for mode in dict.fromkeys([*modes_for(edition), *bests])],
            "recent": recent,
        }
    )


def _progress(player: PlayerRef, edition: Edition, figures: Statistics) -> dict[str, Any]:
    standings = standings_of(player.id)
    standing = standings.get(edition.id) or Standing(edition.id)
    rating_leads = answer.leads_with_rating(standing, figures.recent)
    ladders, beaten = ladders_of(player, standings.values()), standing.beaten
    return {
        "rating_leads": rating_leads,
        "answer": answer.rating_answer(standing) if rating_leads else answer.score_answer(figures.recent),
        "rating_chart": answer.rating_chart(standing),
        "score_chart": answer.score_chart(figures.recent),
        "standing": standing,
        "is_playable": find_edition(edition.id) is not None,
        "next_rating": standing.next_opponent.rating_in(edition.id),
        "opponents": [(opponent, opponent.id in beaten) for opponent in OPPONENTS.values()],
        "beaten_count": len(beaten & OPPONENTS.keys()),
        "ladders": ladders,
        "goals_reached": sum(ladder.reached for ladder in ladders),
    }


def _without_games(player: PlayerRef) -> dict[str, Any]:
    """How far somebody has come who has played only the adventure or puzzles."""
    stages = progress_of(player.id)
    return {
        "has_stages": bool(stages.latest),
        "stages_won": len(stages.stars),
        "stage_count": len(adventure().stages),
        "has_puzzles": played_runs(player).exclude(IS_STAGE).exists(),
        "puzzles_solved": puzzles_solved(player),
    }


def played_or(player: PlayerRef | None, edition: Edition) -> Edition:
    """That edition if the player has played it or nothing, and otherwise the one that they began last."""
    games = played_games(player).values_list("edition_id", flat=True)
    revision = None if games.filter(edition__slug=edition.id).exists() else games.first()
    return edition_at(revision) if revision else edition
