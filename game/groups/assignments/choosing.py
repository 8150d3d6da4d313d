"""The puzzles that a leader's form names."""

import re
from collections.abc import Collection

from django.utils.translation import gettext as _

from game.errors import Declined
from game.formats import counted, isolated
from game.limits import assignments as limits
from game.puzzles.codes import DamagedCode
from game.puzzles.journey import journey
from game.puzzles.links import LinkedPuzzle, UnknownEdition, linked_puzzle
from game.rules.run import start_run

_SHOWN_LENGTH = 40


def chosen_puzzles(chapters: Collection[str], ids: Collection[str], links: str) -> list[LinkedPuzzle]:
    """Each once: the journey's in its order, and then the links in theirs. Raises Declined."""
    pasted = _pasted(links)
    known = [each for each in journey().puzzles if each.chapter in chapters or each.id in ids]
    puzzles = [LinkedPuzzle(each.edition, each.setup) for each in known] + list(pasted.values())
    distinct = list({puzzle.setup_id: puzzle for puzzle in puzzles}.values())
    if not distinct:
        raise Declined(_("Choose at least one puzzle."))
    _check_count(len(distinct))
    return distinct


def to_be_solved(links: str) -> list[dict[str, object]]:
    """The solver is in the leader's browser. Each puzzle comes with what to say if it has no solution."""
    problem = _("This puzzle cannot be solved: %(link)s")
    return [
        {"rules": puzzle.edition.rules, "setup": puzzle.setup, "problem": problem % _shown(link)}
        for link, puzzle in _pasted(links).items()
        if puzzle.setup_id not in journey().by_setup
    ]


def _pasted(links: str) -> dict[str, LinkedPuzzle]:
    typed = dict.fromkeys(links.replace(",", " ").split())
    _check_count(len(typed))
    return {link: _linked(link) for link in typed}


def _shown(link: str) -> dict[str, str]:
    return {"link": isolated(link if len(link) <= _SHOWN_LENGTH else f"…{link[-_SHOWN_LENGTH:]}")}


def _check_count(count: int) -> None:
    if count > limits.PUZZLES_IN_A_SET:
        raise Declined(counted(limits.TOO_MANY_PUZZLES, limits.PUZZLES_IN_A_SET))


def _linked(link: str) -> LinkedPuzzle:
    name = re.split("[?#]", link)[0].rstrip("/").rpartition("/")[2]
    if known := journey().by_id.get(name):
        return LinkedPuzzle(known.edition, known.setup)
    shown = _shown(link)
    try:
        puzzle = linked_puzzle(name)
    except DamagedCode:
        raise Declined(_("This is not the whole link of a puzzle: %(link)s") % shown) from None
    except UnknownEdition:
        problem = _("This puzzle needs an edition that this site does not have: %(link)s")
        raise Declined(problem % shown) from None
    if start_run(puzzle.edition, "standard", 0, setup=puzzle.setup).over:
        raise Declined(_("This puzzle has no move to make: %(link)s") % shown)
    return puzzle
