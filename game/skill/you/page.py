"""You: how a player is doing in one edition, their stars there, and their latest games."""

from collections.abc import Sequence
from statistics import mean
from typing import Any

from game import models
from game.pages.chart import Chart, line_chart
from game.pages.edition_words import shown_rules
from game.pages.guide import briefs_for, modes_for
from game.pages.history import recent_games
from game.pages.panels import about
from game.play import replies
from game.players.earlier_tries import EarlierTry
from game.players.statistics import best_first_try, played_games, played_revisions, statistics_of
from game.rules.edition import Edition
from game.rules.record import CLEAN_RUNS_FOR_STAR
from game.skill.you.stars import stars_of
from game.store.editions import edition_at, listing_order, offered_editions
from game.store.players import PlayerRef
from game.store.records import BriefRecord

GAMES_LISTED = 3
_FEWEST_AVERAGED, _MOST_AVERAGED = 2, 5


def page(player: PlayerRef | None, edition: Edition, *, is_offline: bool = False) -> dict[str, Any]:
    """The offline copy is nobody's. It lists every edition, and the browser hides those not played."""
    brief = briefs_for(player).get(edition.id, BriefRecord())
    figures, bests = statistics_of(player, edition), brief.record.mode_bests
    others = offered_editions() if is_offline else map(edition_at, played_revisions(player))
    listed = {each.id: shown_rules(each) for each in (*others, edition)}
    return about(edition) | {
        "is_offline": is_offline,
        "pictured": edition,
        "editions": [listed[slug] for slug in sorted(listed, key=listing_order)],
        "record": replies.record(brief),
        "stars": stars_of(edition),
        "clean_needed": CLEAN_RUNS_FOR_STAR,
        "figures": figures,
        "trend": trend_of(figures.recent),
        "chart": score_chart(figures.recent),
        "has_hollow_dots": any(run.practice or run.assisted for run in figures.recent),
        "best_first_try": best_first_try(player, edition, brief.record.best_fresh),
        "longest_combo": max(figures.longest_streak, bests.get("hunt", 0)),
        "most_clears": max(figures.clears, default=0),
        "mode_bests": [(mode, bests.get(mode)) for mode in dict.fromkeys([*modes_for(edition), *bests])],
        "recent": recent_games(player, GAMES_LISTED),
    }


def played_or(player: PlayerRef | None, edition: Edition) -> Edition:
    """That edition if the player has played it or nothing, and otherwise the one that they began last."""
    games = played_games(player).values_list("edition_id", flat=True)
    revision = None if games.filter(edition__slug=edition.id).exists() else games.first()
    return edition_at(revision) if revision else edition


def trend_of(runs: Sequence[models.Run | EarlierTry]) -> dict[str, int]:
    """The average of the latest finished games and of as many before them, or how many more that needs."""
    scores = [run.score for run in runs if isinstance(run, models.Run) and run.over]
    count = min(_MOST_AVERAGED, len(scores) // 2)
    if count < _FEWEST_AVERAGED:
        return {"needed": 2 * _FEWEST_AVERAGED - len(scores)}
    return {"now": round(mean(scores[-count:])), "before": round(mean(scores[-2 * count : -count]))}


def score_chart(runs: Sequence[models.Run | EarlierTry]) -> Chart:
    """The line leaves out a last game that is still being played, which would look like a fall."""
    hollow = {index for index, run in enumerate(runs) if run.practice or run.assisted}
    is_unfinished = any(isinstance(run, models.Run) and not run.over for run in runs[-1:])
    return line_chart([run.score for run in runs], 0, hollow=hollow, is_last_apart=is_unfinished)
