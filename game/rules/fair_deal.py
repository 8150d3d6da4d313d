"""The fair deal: a hand that no order can place gives way to one that some order can.

Searches count their steps, and fair-deal.js counts the same ones, so both engines give up at the same point.
That point decides a hand, so a change to the order or the count changes the rules of stored games.
"""

import threading
from collections.abc import Sequence

from game.rules.board import spots_for
from game.rules.deal import HAND_SIZE, draw_hand, roll, tier_at
from game.rules.edition import Edition, Piece
from game.rules.regions import clear_full
from game.rules.things import Clearing, Things

REDRAWS = 12
MOST_STEPS = 200_000


class _Tally(threading.local):
    steps = 0


tally = _Tally()
"""The steps that this thread's deals have taken, for a caller that has to charge for them."""


def fair_hand(
    edition: Edition, seed: int, drawn: int, score: int, filled: int, things: Things | None = None
) -> tuple[str, ...]:
    own = draw_hand(edition, seed, drawn, score)
    clearing = Clearing(edition, things) if things else None
    if Search(edition, clearing).can_place(filled, own):
        return own
    search, spare_seed = Search(edition, clearing), roll(seed, drawn)
    for redraw in range(REDRAWS):
        hand = draw_hand(edition, spare_seed, redraw * HAND_SIZE, score)
        if search.can_place(filled, hand):
            return hand
    return Search(edition, clearing).any_hand(filled, tier_at(edition, score)) or own


class Search:
    """Looks for pieces that can be placed one after another. It finds none once its steps have run out."""

    def __init__(self, edition: Edition, among_things: Clearing | None = None) -> None:
        self.edition = edition
        self.among_things = among_things
        self.steps_left = MOST_STEPS

    def can_place(self, filled: int, hand: Sequence[str]) -> bool:
        pieces = [self.edition.pieces[piece] for piece in hand]
        before = self.steps_left
        found = self._places_all(filled, sorted(pieces, key=lambda piece: -len(piece.offsets)))
        tally.steps += before - self.steps_left
        return found

    def any_hand(self, filled: int, tier: int) -> tuple[str, ...] | None:
        """The smallest pieces come first, so a tier with a single square has its answer at once."""
        pieces = [self.edition.pieces[spec.id] for spec in self.edition.rules.pieces if spec.weights[tier]]
        pieces.sort(key=lambda piece: len(piece.offsets))
        before = self.steps_left
        found = self._places_some(filled, pieces, pieces, HAND_SIZE)
        tally.steps += before - self.steps_left
        return found

    def _places_all(self, filled: int, pieces: list[Piece]) -> bool:
        spots = [self._spots(filled, piece) for piece in pieces]
        if len(pieces) == 1:
            return spots[0] != 0
        for index, piece in enumerate(pieces):
            if not spots[index] or piece in pieces[:index]:
                continue
            rest, untried = pieces[:index] + pieces[index + 1 :], spots[index]
            if len(rest) == 1 and not spots[1 - index]:  # Only a clear can make room for the last piece.
                untried = self._clearing(filled, piece, untried)
            while untried and self.steps_left > 0:
                spot = untried & -untried
                untried ^= spot
                if self._places_all(self._cleared(filled | piece.mask * spot), rest):
                    return True
        return False

    def _places_some(
        self, filled: int, pieces: list[Piece], hopeful: list[Piece], count: int
    ) -> tuple[str, ...] | None:
        """`hopeful` leaves out the pieces that are known to have no room."""
        fitting = [(piece, spots) for piece in hopeful if (spots := self._spots(filled, piece))]
        hopeful = [piece for piece, _ in fitting]
        for piece, untried in fitting:
            if count == 1:
                return (piece.id,)
            while untried and self.steps_left > 0:
                spot = untried & -untried
                untried ^= spot
                landed = filled | piece.mask * spot
                left = self._cleared(landed)
                if rest := self._places_some(left, pieces, hopeful if left == landed else pieces, count - 1):
                    return (piece.id, *rest)
        return None

    def _spots(self, filled: int, piece: Piece) -> int:
        self.steps_left -= len(piece.offsets)
        return spots_for(filled, piece)

    def _cleared(self, filled: int) -> int:
        self.steps_left -= len(self.edition.regions)
        if self.among_things:
            return self.among_things.after(filled)[0]
        return clear_full(self.edition.regions, filled)[0]

    def _clearing(self, filled: int, piece: Piece, spots: int) -> int:
        """Those of the spots where the piece fills a region."""
        self.steps_left -= len(self.edition.regions)
        reach = 0
        for offset in piece.offsets:
            reach |= spots << offset
        clearing, empty, beyond = 0, ~filled, ~(filled | reach)
        for region in self.edition.regions:
            if region.mask & beyond:
                continue
            gaps, covering = region.mask & empty, spots
            while gaps and covering:
                self.steps_left -= 1
                gap = gaps & -gaps
                gaps ^= gap
                covering &= piece.turned * gap >> piece.offsets[-1]
            clearing |= covering
        return clearing
