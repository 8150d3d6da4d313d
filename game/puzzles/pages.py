"""What the map shows, and what the game page is told about a puzzle under `boot.puzzle`."""

from itertools import groupby
from operator import attrgetter
from typing import Any

import msgspec
from django.db.models import Max
from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.limits import sizes
from game.pages.game import GamePage, on_run, on_setup
from game.pages.offline import game_shell
from game.play.opening import setup_runs_of
from game.puzzles import own
from game.puzzles.chapters import CHAPTERS
from game.puzzles.endless import LEVELS, Standing, is_endless, standing_of
from game.puzzles.journey import Puzzle, journey, puzzle_edition
from game.puzzles.links import LinkedPuzzle
from game.rules.edition import Edition
from game.store.editions import DEFAULT_EDITION, offered_editions
from game.store.players import PlayerRef, find_player

Context = dict[str, Any]

_HUES = "gfbdhecalkn"
"""One for each chapter, in turn."""


def title_of(puzzle: Puzzle) -> str:
    # Translators: a puzzle's name, such as "Finish a line · 3".
    return _("%(chapter)s\u00a0·\u00a0%(number)s") % {
        "chapter": puzzle.chapter_title,
        "number": puzzle.number,
    }


def journey_map(player: PlayerRef | None) -> Context:
    puzzles, by_setup = journey().puzzles, journey().by_setup
    tries = setup_runs_of(player).filter(setup_id__in=list(by_setup), seq__gt=0)
    marks = dict(tries.order_by().values_list("setup_id").annotate(Max("solved")))
    latest = by_setup.get(tries.order_by("-touched", "-id").values_list("setup_id", flat=True).first() or "")
    start = puzzles.index(latest) if latest else 0
    chapters = []
    for number, (chapter, members) in enumerate(groupby(puzzles, attrgetter("chapter"))):
        tiles = [(puzzle, title_of(puzzle), marks.get(puzzle.setup_id, 0)) for puzzle in members]
        title, sentence = CHAPTERS[chapter]
        looks = {"id": chapter, "hue": _HUES[number % len(_HUES)], "title": title, "sentence": sentence}
        chapters.append(looks | {"tiles": tiles, "solved": sum(mark > 0 for *_rest, mark in tiles)})
    upcoming = next(
        (each for each in puzzles[start:] + puzzles[:start] if not marks.get(each.setup_id)), None
    )
    return {
        "title": _("Puzzles"),
        "chapters": chapters,
        "upcoming": upcoming,
        "levels": LEVELS,
        "most_own": sizes.OWN_PUZZLES_SHOWN,
        "progress": {
            "marks": {by_setup[setup].code: mark for setup, mark in marks.items()},
            "latest": latest.code if latest else "",
            "endless": _standing(standing_of(player)),
            "own": [
                {"code": each.code, "created": each.created} for each in own.waiting(own.own_puzzles(player))
            ],
        },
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
    return {"source": "endless", "map": reverse("puzzles"), "endless": _standing(standing)}


def _standing(standing: Standing) -> Context:
    level, streak, best, latest = standing
    run = {"run": latest.uuid if latest else "", "mark": latest.solved if latest else 0}
    return {"level": level, "streak": streak, "best": best, "isOpen": bool(standing.open_run)} | run


def _editions() -> list[Context]:
    """Those that puzzles are played on, the one for endless puzzles first."""
    editions: list[Edition | None] = [puzzle_edition(DEFAULT_EDITION)]
    editions += [puzzle.edition for puzzle in journey().puzzles] + offered_editions()
    rules = {edition.revision: edition.rules for edition in editions if edition}
    return [{"revision": revision, "rules": msgspec.to_builtins(each)} for revision, each in rules.items()]
