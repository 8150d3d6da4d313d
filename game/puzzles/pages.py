"""What the game page is told about a puzzle under `boot.puzzle`."""

from typing import Any

import msgspec
from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.formats import figure
from game.pages.game import GamePage, on_run, on_setup
from game.pages.goals import goal_words
from game.pages.offline import game_shell
from game.pages.preview_picture import Emblem, draw_preview
from game.puzzles import own
from game.puzzles.chapters import HUES
from game.puzzles.endless import Progress, is_endless, open_run, progress_of
from game.puzzles.journey import Puzzle, journey
from game.puzzles.links import LinkedPuzzle
from game.puzzles.progress import chapter_progress
from game.rules.edition import Edition
from game.store.editions import DEFAULT_EDITION, offered_editions, puzzle_edition
from game.store.players import PlayerRef, find_player

Context = dict[str, Any]


def title_of(puzzle: Puzzle) -> str:
    # Translators: a puzzle's name, such as "Finish a line · 3".
    return _("%(chapter)s\u00a0·\u00a0%(number)s") % {
        "chapter": puzzle.chapter_title,
        "number": puzzle.number,
    }


def endless_title(level: int) -> str:
    return _("Endless · level %(level)s") % {"level": figure(level)}


def preview_title(linked: LinkedPuzzle) -> str:
    known = journey().by_setup.get(linked.setup_id)
    return f"{title_of(known) if known else _('Puzzle')} · {goal_words(linked.setup)}"


def preview_picture(linked: LinkedPuzzle) -> bytes:
    edition, setup = linked
    words = (_("Puzzle"), goal_words(setup))
    board = "".join(setup.board)
    return draw_preview(
        board,
        edition.size,
        *words,
        Emblem.QUESTION,
        settings.HUE_STYLESHEET,
        setup.targets,
        edition.rules.boxes,
    )


def journey_game(token_hash: str, puzzle: Puzzle) -> Context:
    return _with(
        on_setup(token_hash, puzzle.edition, puzzle.setup),
        _about_own_journey(find_player(token_hash), puzzle),
    )


def linked_game(token_hash: str, linked: LinkedPuzzle) -> Context:
    page = on_setup(token_hash, linked.edition, linked.setup)
    return _with(page, _about_setup(find_player(token_hash), linked.setup_id))


def endless_game(token_hash: str) -> Context:
    """With no open run it has no session, and the browser makes a puzzle."""
    player = find_player(token_hash)
    progress = progress_of(player)
    about = _about_endless(progress, progress.now.level)
    if player and (row := open_run(player, progress.now)):
        return _with(on_run(player, row), about)
    context = game_shell()
    context["boot"] |= {"editions": _editions(), "puzzle": about}
    return context


def offline_game() -> Context:
    """The game page with every puzzle of the journey, and nobody's runs."""
    context = game_shell()
    puzzles = {
        puzzle.id: {"code": puzzle.code, "about": _about_journey(puzzle)} for puzzle in journey().puzzles
    }
    context["boot"] |= {"editions": _editions(), "journey": puzzles}
    return context


def about_run(run: models.Run) -> Context:
    player = PlayerRef(run.player_id, run.player.key)
    if run.kind:
        return {"source": "round"}
    if is_endless(run):
        return _about_endless(progress_of(player), run.level)
    return _about_setup(player, run.setup_id)


def _with(page: GamePage, about: Context) -> Context:
    context = page.context()
    context["boot"]["puzzle"] = about
    return context


def _about_setup(player: PlayerRef | None, setup_id: str) -> Context:
    if puzzle := journey().by_setup.get(setup_id):
        return _about_own_journey(player, puzzle)
    listed = own.own_puzzles(player)
    if all(each.setup_id != setup_id for each in listed):
        return {"source": "shared", "map": reverse("puzzles")}
    others = [each.code for each in own.waiting(listed) if each.setup_id != setup_id]
    following = reverse("shared-puzzle", args=others[:1]) if others else None
    return {"source": "own", "title": _("Find the way out"), "map": reverse("puzzles"), "next": following}


def _about_own_journey(player: PlayerRef | None, puzzle: Puzzle) -> Context:
    about = _about_journey(puzzle)
    return about | {"chapter": about["chapter"] | chapter_progress(player, puzzle.chapter)}


def _about_journey(puzzle: Puzzle) -> Context:
    following = journey().following.get(puzzle.id)
    return {
        "source": "journey",
        "id": puzzle.id,
        "title": title_of(puzzle),
        "sentence": puzzle.sentence,
        "explainsGoal": puzzle.explains_goal,
        "chapter": {"id": puzzle.chapter, "title": puzzle.chapter_title, "hue": HUES[puzzle.chapter]},
        "isFirst": puzzle is journey().puzzles[0],
        "next": reverse("puzzle", args=[following.id]) if following else None,
        "map": reverse("puzzles"),
    }


def _about_endless(progress: Progress, level: int) -> Context:
    about = {"source": "endless", "title": endless_title(level), "map": reverse("puzzles")}
    return about | {"endless": endless_data(progress)}


def endless_standing(player: PlayerRef | None) -> Context:
    progress = progress_of(player)
    return progress.now.start._asdict() | {"best": progress.now.best} | endless_data(progress)


def endless_data(progress: Progress) -> Context:
    return {"history": msgspec.to_builtins({"before": progress.before, "recent": progress.recent})}


def _editions() -> list[Context]:
    """Those that puzzles are played on, the one for endless puzzles first."""
    editions: list[Edition | None] = [puzzle_edition(DEFAULT_EDITION)]
    editions += [puzzle.edition for puzzle in journey().puzzles] + offered_editions()
    rules = {edition.revision: edition.rules for edition in editions if edition}
    return [{"revision": revision, "rules": msgspec.to_builtins(each)} for revision, each in rules.items()]
