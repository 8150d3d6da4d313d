"""What the pages of set puzzles show. Only a leader's hold anything of another member."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game import clock, models
from game.groups.assignments.results import UNTRIED, Mark, Result, dead_ends_at, own_solved, results_in
from game.groups.assignments.tries import takes_moves
from game.limits.groups import MEMBERS
from game.pages.game import GamePage, on_setup
from game.pages.goals import goal_words
from game.play.opening import proposed_session
from game.players.membership import present_members, shown_name
from game.puzzles.chapters import CHAPTERS
from game.puzzles.codes import decode_setup
from game.puzzles.journey import journey
from game.puzzles.links import LinkedPuzzle
from game.puzzles.pages import title_of
from game.store.editions import edition_at
from game.store.players import find_player

Context = dict[str, Any]

_MARKS: dict[Mark, Any] = {
    "solved": gettext_lazy("Solved"),
    "assisted": gettext_lazy("Solved with hints or undo"),
    "tried": gettext_lazy("Tried"),
    "untried": gettext_lazy("Not tried"),
}
_CELLS = [(mark, is_late) for is_late in (False, True) for mark in _MARKS]
_BLOCK_ROWS = 10
_BLOCKS = range(MEMBERS // _BLOCK_ROWS)


class ListedSet(NamedTuple):
    row: models.PuzzleSet
    title: str
    address: str
    solved: int
    """By the viewer."""
    is_this_week: bool
    play_address: str
    """Empty if the viewer has nothing left to play in it."""


class Standing(NamedTuple):
    """How the whole group has done at one puzzle."""

    puzzle: models.SetPuzzle
    solved: int
    stuck: int
    """Those who have tried it, and not solved it."""
    went_wrong: int


def chapter_title(chapter: str) -> str:
    return str(CHAPTERS[chapter][0]) if chapter in CHAPTERS else _("Chosen puzzles")


def address_of(route: str, viewer: models.Member, puzzle_set: models.PuzzleSet, *more: int) -> str:
    return reverse(route, args=[viewer.group.token, puzzle_set.number, *more])


def linked(puzzle: models.SetPuzzle) -> LinkedPuzzle:
    edition = edition_at(puzzle.edition_id)
    return LinkedPuzzle(edition, decode_setup(edition, puzzle.code))


def listed(sets: Sequence[models.PuzzleSet], places: Sequence[models.Member]) -> list[ListedSet]:
    solved = own_solved(sets, places) if sets else {}
    viewers = {place.group_id: place for place in places}
    return [_listed(each, viewers[each.group_id], solved.get(each.pk, 0)) for each in sets]


def _listed(row: models.PuzzleSet, viewer: models.Member, solved: int) -> ListedSet:
    has_more = viewer.plays and takes_moves(row) and solved < row.size
    play_address = address_of("set-next", viewer, row) if has_more else ""
    address = address_of("set", viewer, row)
    return ListedSet(row, chapter_title(row.chapter), address, solved, clock.now() < row.ends, play_address)


def picker(chapters: Sequence[str], ids: Sequence[str]) -> list[Context]:
    return [
        {
            "id": chapter,
            "title": CHAPTERS[chapter][0],
            "sentence": CHAPTERS[chapter][1],
            "is_chosen": chapter in chapters,
            "puzzles": [(each, title_of(each), goal_words(each.setup), each.id in ids) for each in puzzles],
        }
        for chapter, puzzles in groupby(journey().puzzles, attrgetter("chapter"))
    ]


def _drawn(result: Result, tag: str = "span") -> SafeString:
    """The stylesheet draws it and hides its words, since a table may hold thousands."""
    words = _MARKS[result.mark]
    label = f"{words} · {_('Late')}" if result.is_late else words
    late = " data-late" if result.is_late else ""
    return format_html('<{0} data-mark="{1}"{2}>{3}</{0}>', tag, result.mark, late, label)


def own_page(viewer: models.Member, puzzle_set: models.PuzzleSet) -> Context:
    results = results_in(puzzle_set, viewer)
    puzzles = puzzle_set.puzzles.order_by("number")
    if race := puzzle_set.race:
        # A round's puzzle is a secret until it begins.
        puzzles = puzzles.filter(number__lte=race.round - (race.phase == "countdown") if race.starts else 0)
    tiles = [(puzzle, _drawn(results.get((viewer.pk, puzzle.number), UNTRIED))) for puzzle in puzzles]
    return {"tiles": tiles}


def leader_parts(viewer: models.Member, puzzle_set: models.PuzzleSet) -> dict[str, str]:
    """Many small ones, since a feed sends only those that have changed."""
    puzzles, results = list(puzzle_set.puzzles.order_by("number")), results_in(puzzle_set)
    members = present_members(viewer.group_id).filter(plays=True)
    named = sorted(((shown_name(each), each.pk) for each in members), key=lambda each: each[0].casefold())
    table = [
        [results.get((member_id, each.number), UNTRIED) for each in puzzles] for _name, member_id in named
    ]
    standings = [_standing(puzzle, [row[column] for row in table]) for column, puzzle in enumerate(puzzles)]
    rows = [_row(name, row) for (name, _id), row in zip(named, table, strict=True)]
    legend = [(_drawn(Result(mark)), words) for mark, words in _MARKS.items()]
    if any(result.is_late for result in results.values()):
        legend.append((_drawn(Result("solved", is_late=True)), _("Late")))
    parts: dict[str, str] = {"legend": format_html_join("", "<li>{}{}</li>", legend), "hardest": ""}
    for block in _BLOCKS:
        end = None if block == _BLOCKS[-1] else (block + 1) * _BLOCK_ROWS
        parts[f"rows-{block}"] = mark_safe("".join(rows[block * _BLOCK_ROWS : end]))
    for each in standings:
        counts = {"done": each.solved, "all": len(rows)}
        parts[f"solved-{each.puzzle.number}"] = escape(_("%(done)s of %(all)s solved") % counts)
    hardest = max(standings, key=attrgetter("stuck", "went_wrong"))
    if hardest.stuck or hardest.went_wrong:
        shown = {"hardest": hardest, "token": viewer.group.token, "number": puzzle_set.number}
        shown["hardest_board"] = msgspec.json.encode(board_data(hardest.puzzle)).decode()
        parts["hardest"] = render_to_string("assignments/hardest.html", shown)
    return parts


def _row(name: str, results: Sequence[Result]) -> str:
    """The browser adds the cells, which would be nine tenths of a large page. A digit stands for each."""
    digits = "".join(str(_CELLS.index((each.mark, each.is_late))) for each in results)
    row = '<tr data-cells="{}"><th scope="row"><span><bdi>{}</bdi><small>{}</small></span></th></tr>'
    return format_html(row, digits, name, sum(each.is_solved for each in results))


def around_leader_parts(puzzle_set: models.PuzzleSet, parts: Mapping[str, str]) -> Context:
    puzzles = puzzle_set.puzzles.order_by("number")
    return {
        "blocks": [parts.get(f"rows-{block}", "") for block in _BLOCKS],
        "counts": [(puzzle, parts.get(f"solved-{puzzle.number}", "")) for puzzle in puzzles],
        "cells": [_drawn(Result(*cell), "td") for cell in _CELLS],
    }


def _standing(puzzle: models.SetPuzzle, results: Sequence[Result]) -> Standing:
    solved, stuck = sum(each.is_solved for each in results), sum(each.mark == "tried" for each in results)
    return Standing(puzzle, solved, stuck, sum(each.went_wrong for each in results))


def board_data(puzzle: models.SetPuzzle) -> Context:
    """The browser's solver finds the move at which each dead end went wrong."""
    edition, setup = linked(puzzle)
    data = {"rules": edition.rules, "setup": setup, "deadEnds": dead_ends_at(puzzle)}
    return dict(msgspec.to_builtins(data))


def numbered_title(puzzle_set: models.PuzzleSet, number: int) -> str:
    return _("Puzzle %(number)s of %(all)s") % {"number": number, "all": puzzle_set.size}


def projector_page(puzzle_set: models.PuzzleSet, addresses: Sequence[str], first: int, back: str) -> Context:
    """It fetches each puzzle from its address itself, since loading another page would end full screen."""
    boards = [
        {"title": numbered_title(puzzle_set, number), "address": address}
        for number, address in enumerate(addresses, 1)
    ]
    boot = {"boards": boards, "first": first - 1}
    return {"title": chapter_title(puzzle_set.chapter), "back": back, "boot": boot}


def unsolved(viewer: models.Member, puzzle_set: models.PuzzleSet) -> list[int]:
    solved = {number for (_id, number), each in results_in(puzzle_set, viewer).items() if each.is_solved}
    return [number for number in range(1, puzzle_set.size + 1) if number not in solved]


def game_page(token_hash: str, viewer: models.Member, puzzle: models.SetPuzzle) -> Context:
    puzzle_set, (edition, setup) = puzzle.puzzle_set, linked(puzzle)
    left, page = unsolved(viewer, puzzle_set), on_setup(token_hash, edition, setup)
    row = page.row
    is_wanted = puzzle.number in left and takes_moves(puzzle_set)
    if row and row.seq and is_wanted and not puzzle.tries.filter(run=row).exists():
        # What they did before it was set does not count, so they begin on a clean board.
        player = find_player(token_hash)
        session = proposed_session(token_hash, player, edition, "standard", 0, setup, after=row)
        page = GamePage(session, {"run": session["run"]})
    following = [number for number in left if number > puzzle.number]
    known, context = journey().by_setup.get(puzzle.setup_id), page.context()
    # The browser lays this over what it noted when the same run was opened from the map.
    context["boot"]["puzzle"] = {
        "source": "set",
        "title": numbered_title(puzzle_set, puzzle.number),
        "sentence": known.sentence if known else "",
        "explainsGoal": bool(known and known.explains_goal),
        "chapter": None,
        "back": "",
        "next": address_of("set-puzzle", viewer, puzzle_set, following[0]) if following else None,
        "map": address_of("set", viewer, puzzle_set),
    }
    return context
