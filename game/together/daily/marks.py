"""Bronze, silver and gold for a deal, from the scores of model players who play it.

The result depends on the edition and the seed alone. Marks are stored, and `verify` works them out again,
so a change to anything here needs a migration that clears the stored ones.
"""

import hashlib
from functools import cache
from typing import NamedTuple

from game.rules.board import filled_mask, spots_for
from game.rules.edition import Edition
from game.rules.position import Placement, Position, place, starting_position

# Of every 8 spots where a piece fits, how many each model player notices.
_ATTENTION = (3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7)
# Whose scores become the marks, counting from the lowest.
_BRONZE, _SILVER, _GOLD = 2, 7, 12
# A player stops at either limit, which bounds the time for any edition without consulting a clock.
_MOST_PLACEMENTS, _MOST_SPOTS = 200, 15_000
_ROUND_TO = 10


class Marks(NamedTuple):
    bronze: int
    silver: int
    gold: int

    def medal_for(self, score: int) -> str:
        """The best medal that the score reaches, or ""."""
        return next((medal for medal in reversed(self._fields) if score >= getattr(self, medal)), "")


def work_out_marks(edition: Edition, seed: int) -> Marks:
    scores = sorted(model_game(edition, seed, player)[1] for player in range(len(_ATTENTION)))
    marks = [0]
    for score in (scores[_BRONZE], scores[_SILVER], scores[_GOLD]):
        marks.append(max(score - score % _ROUND_TO, marks[-1] + _ROUND_TO))
    return Marks(*marks[1:])


def model_game(edition: Edition, seed: int, player: int) -> tuple[list[Placement], int]:
    """One model player's placements and score. It sees only the board and its hand, and plans nothing."""
    position, placements, looked_at = starting_position(edition, seed), list[Placement](), 0
    while len(placements) < _MOST_PLACEMENTS and looked_at < _MOST_SPOTS:
        noticed = _noticed_squares(edition, f"{seed} {player} {len(placements)}", _ATTENTION[player])
        # Like a person, it looks everywhere before it gives up.
        choices = _choices(edition, position, noticed) or _choices(edition, position, -1)
        if not choices:
            break
        _, slot, square = min(choices)
        placements.append(Placement(slot, *divmod(square, edition.size)))
        outcome = place(edition, seed, position, placements[-1])
        assert outcome
        position, looked_at = outcome.position, looked_at + len(choices)
    return placements, position.score


def _noticed_squares(edition: Edition, moment: str, in_eight: int) -> int:
    """A hash stands in for `random`, whose sequences may change between versions of Python."""
    rolls = hashlib.shake_128(moment.encode()).digest(edition.size**2)
    return int(rolls.translate((b"1" * 32 * in_eight).ljust(256, b"0")), 2)


def _choices(edition: Edition, position: Position, noticed: int) -> list[tuple[int, int, int]]:
    """Each noticed placement as its cost, slot and square. Big pieces and tidy boards cost least."""
    size, filled, choices = edition.size, filled_mask(position.board), []
    border, has_right, has_below = _walls(size)
    empty = ~filled
    gaps = [(region.mask & empty, region.mask) for region in edition.regions]
    for slot, piece_id in enumerate(position.hand):
        if piece_id is None:
            continue
        piece = edition.pieces[piece_id]
        spots, squares = spots_for(filled, piece) & noticed, len(piece.offsets)
        within_reach = [pair for pair in gaps if pair[0].bit_count() <= squares] if spots else []
        while spots:
            square = spots.bit_length() - 1
            spots ^= 1 << square
            placed = piece.mask << square
            board = filled | placed
            for gap, region in within_reach:
                if gap & placed == gap:
                    board &= ~region
            # Sides where an empty square meets a filled one or a wall.
            ragged = (
                ((board ^ board >> 1) & has_right).bit_count()
                + ((board ^ board >> size) & has_below).bit_count()
                + (border & ~board).bit_count()
            )
            choices.append((ragged + board.bit_count() - 2 * squares, slot, square))
    return choices


@cache
def _walls(size: int) -> tuple[int, int, int]:
    """The squares along any wall, those clear of the right one, and those clear of the bottom one."""
    top, left = (1 << size) - 1, sum(1 << row * size for row in range(size))
    bottom, right = top << size * (size - 1), left << size - 1
    return top | bottom | left | right, ~right, ~bottom
