"""The panels about a player's past: History and Statistics."""

from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator

from game import models
from game.pages.chart import score_chart
from game.pages.edition_words import shown_rules, title_of
from game.pages.goals import goal_of
from game.pages.guide import briefs_for, modes_for
from game.pages.panels import about
from game.play.opening import dealt_runs_of, run_to_resume
from game.players.earlier_tries import earlier_tries
from game.players.statistics import best_first_try, played_runs, statistics_of
from game.rules.edition import Edition
from game.store.editions import edition_at
from game.store.kinds import features, kind_named
from game.store.players import PlayerRef
from game.store.records import BriefRecord
from game.store.setups import IS_GAME, IS_PUZZLE

RUNS_PER_PAGE = 10


def runs(player: PlayerRef | None, page_number: str | None, *, of_puzzles: bool = False) -> dict[str, Any]:
    """Puzzles are short and many, so they have a list of their own. The games' first page has the latest."""
    puzzles = played_runs(player).filter(IS_PUZZLE).order_by("-touched", "-id")
    listed = puzzles if of_puzzles else played_runs(player).filter(IS_GAME)
    page = Paginator(listed, RUNS_PER_PAGE).get_page(page_number)
    games = [] if of_puzzles else list(page)
    shown_puzzles = list(page if of_puzzles else puzzles[: int(page.number == 1)])
    badges = [feature.badges([*games, *shown_puzzles]) for feature in features]
    tries = earlier_tries(games)
    links = {run_id: link for feature in features for run_id, link in feature.run_links(games).items()}
    return {
        "links": [link for feature in features for link in feature.history_links(player)] if player else [],
        "page": page,
        "show": "puzzles" if of_puzzles else "",
        "puzzle_count": puzzles.count(),
        "puzzles": [(run, _title_of_kind(run, badges), goal_of(run)) for run in shown_puzzles],
        "runs": [
            (
                run,
                title_of(shown_rules(edition_at(run.revision))),
                _title_of_kind(run, badges),
                tries[run.pk],
                links.get(run.pk),
            )
            for run in games
        ],
        "current": run_to_resume(dealt_runs_of(player)),
    }


def _title_of_kind(run: models.Run, badges: list[Mapping[int, Any]]) -> object:
    return next((words[run.pk] for words in badges if run.pk in words), kind_named(run.kind).title)


def statistics(player: PlayerRef | None, edition: Edition) -> dict[str, Any]:
    record = briefs_for(player).get(edition.id, BriefRecord()).record
    figures, bests = statistics_of(player, edition), record.mode_bests
    return about(edition) | {
        "figures": figures,
        "record": record,
        "best_first_try": best_first_try(player, edition, record.best_fresh),
        "longest_combo": max(figures.longest_streak, bests.get("hunt", 0)),
        "chart": score_chart(figures.recent),
        "most_clears": max(figures.clears, default=0),
        "mode_bests": [(mode, bests.get(mode)) for mode in dict.fromkeys([*modes_for(edition), *bests])],
    }
