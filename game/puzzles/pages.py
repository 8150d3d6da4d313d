"""What the game page is told about a puzzle under `boot.puzzle`."""

from typing import Any

import msgspec
from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.pages.game import GamePage, on_run, on_setup
from game.pages.offline import game_shell
from game.puzzles import own
from game.puzzles.endless import Standing, is_endless, standing_of
from game.puzzles.journey import Puzzle, journey, puzzle_edition
from game.puzzles.links import LinkedPuzzle
from game.rules.edition import Edition
from game.store.editions import DEFAULT_EDITION, offered_editions
from game.store.players import PlayerRef, find_player

Context = dict[str, Any]


def title_of(puzzle: Puzzle) -> str:
    # Translators: a puzzle's name, such as "Finish a line · 3".
    return _("%(chapter)s\u00a0·\u00a0%(number)s") % {
        "chapter": puzzle.chapter_title,
        "number": puzzle.number,
    }


def journey_game(token_hash: str, puzzle: Puzzle) -> Context:
    return _with(on_setup(token_hash, puzzle.edition, puzzle.setup), _about_journey(puzzle))


def linked_game(token_hash: str, linked: LinkedPuzzle) -> Context:
    page = on_setup(token_hash, linked.edition, linked.setup)
    return _with(page, _about_setup(find_player(token_hash), linked.setup_id))


def endless_game(token_hash: str) -> Context:
    """With no open run it has no session, and the browser makes a puzzle."""
    player = find_player(token_hash)
    standing = standing_of(player)
    if player and standing.open_run:
        return _with(on_run(player, standing.open_run), _about_endless(standing))
    context = game_shell()
    context["boot"] |= {"editions": _editions(), "puzzle": _about_endless(standing)}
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
    return _about_endless(standing_of(player)) if is_endless(run) else _about_setup(player, run.setup_id)


def _with(page: GamePage, about: Context) -> Context:
    context = page.context()
    context["boot"]["puzzle"] = about
    return context


def _about_setup(player: PlayerRef | None, setup_id: str) -> Context:
    if puzzle := journey().by_setup.get(setup_id):
        return _about_journey(puzzle)
    listed = own.own_puzzles(player)
    if all(each.setup_id != setup_id for each in listed):
        return {"source": "shared", "map": reverse("puzzles")}
    others = [each.code for each in own.waiting(listed) if each.setup_id != setup_id]
    following = reverse("shared-puzzle", args=others[:1]) if others else None
    return {"source": "own", "map": reverse("puzzles"), "next": following}


def _about_journey(puzzle: Puzzle) -> Context:
    following = journey().following.get(puzzle.id)
    return {
        "source": "journey",
        "id": puzzle.id,
        "title": title_of(puzzle),
        "sentence": puzzle.sentence,
        "isFirst": puzzle is journey().puzzles[0],
        "next": reverse("puzzle", args=[following.id]) if following else None,
        "map": reverse("puzzles"),
    }


def _about_endless(standing: Standing) -> Context:
    return {"source": "endless", "map": reverse("puzzles"), "endless": standing_data(standing)}


def standing_data(standing: Standing) -> Context:
    level, streak, best, latest = standing
    run = {"run": latest.uuid if latest else "", "mark": latest.solved if latest else 0}
    return {"level": level, "streak": streak, "best": best, "isOpen": bool(standing.open_run)} | run


def _editions() -> list[Context]:
    """Those that puzzles are played on, the one for endless puzzles first."""
    editions: list[Edition | None] = [puzzle_edition(DEFAULT_EDITION)]
    editions += [puzzle.edition for puzzle in journey().puzzles] + offered_editions()
    rules = {edition.revision: edition.rules for edition in editions if edition}
    return [{"revision": revision, "rules": msgspec.to_builtins(each)} for revision, each in rules.items()]
