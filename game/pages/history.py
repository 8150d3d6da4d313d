"""History: the list of a player's games and puzzles."""

from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator

from game import models
from game.pages.edition_words import shown_rules, title_of
from game.pages.goals import goal_of, stars_won
from game.play.opening import dealt_runs_of, run_to_resume
from game.players.earlier_tries import earlier_tries
from game.players.statistics import played_runs
from game.store.editions import edition_at
from game.store.kinds import features, kind_named
from game.store.players import PlayerRef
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
        "puzzles": [
            (run, _title_of_kind(run, badges), goal_of(run), stars_won(run)) for run in shown_puzzles
        ],
        "runs": [
            (run, _title_of_edition(run), _title_of_kind(run, badges), tries[run.pk], links.get(run.pk))
            for run in games
        ],
        "current": run_to_resume(dealt_runs_of(player)),
    }


def recent_games(player: PlayerRef | None, count: int) -> list[tuple[models.Run, str, object]]:
    """Each with the titles of its edition and its kind."""
    games = list(played_runs(player).filter(IS_GAME)[:count])
    badges = [feature.badges(games) for feature in features]
    return [(run, _title_of_edition(run), _title_of_kind(run, badges)) for run in games]


def _title_of_edition(run: models.Run) -> str:
    return title_of(shown_rules(edition_at(run.revision)))


def _title_of_kind(run: models.Run, badges: list[Mapping[int, Any]]) -> object:
    return next((words[run.pk] for words in badges if run.pk in words), kind_named(run.kind).title)
