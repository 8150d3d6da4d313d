"""The puzzle that a code stands for on this server."""

from contextlib import suppress
from typing import NamedTuple

from game.puzzles.codes import DamagedCode, decode_setup, revision_in
from game.rules.edition import Edition
from game.rules.setup import Setup, setup_id
from game.store.editions import find_edition


class UnknownEdition(LookupError):
    """The code is whole, but this server does not have its revision."""


class LinkedPuzzle(NamedTuple):
    edition: Edition
    setup: Setup

    @property
    def setup_id(self) -> str:
        return setup_id(self.edition.id, self.setup)


def linked_puzzle(code: str) -> LinkedPuzzle:
    """Raises DamagedCode or UnknownEdition."""
    edition = find_edition(None, revision_in(code))
    if edition is None:
        raise UnknownEdition
    return LinkedPuzzle(edition, decode_setup(edition, code))


def linked_puzzles(codes: list[str]) -> dict[str, LinkedPuzzle]:
    """Those that can be played here. It looks each revision up once."""
    editions: dict[str, Edition | None] = {}
    found = {}
    for code in codes:
        with suppress(DamagedCode):
            if (revision := revision_in(code)) not in editions:
                editions[revision] = find_edition(None, revision)
            if edition := editions[revision]:
                found[code] = LinkedPuzzle(edition, decode_setup(edition, code))
    return found
