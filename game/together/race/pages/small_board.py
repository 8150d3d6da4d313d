"""A racer's board. Many go out each second, so each is a few paths and not a shape a square."""

from collections import defaultdict
from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from game.rules.board import empty_board
from game.store.editions import edition_at
from game.together.race.store.room import Entrant, Room


def small_board(room: Room, entrant: Entrant) -> SafeString:
    edition = edition_at(room.row.edition_id)
    return board_drawing(entrant.board or empty_board(edition), edition.size, edition.rules.boxes)


@lru_cache(maxsize=512)
def board_drawing(board: str, size: int, boxes: int | None, gems: tuple[int, ...] = ()) -> SafeString:
    outlines: dict[str, str] = defaultdict(str)
    for index, mark in enumerate(board):
        outlines[mark] += f"M{index % size * 10} {index // size * 10}h6v6h-6z"
    diamonds = "".join(f"M{gem % size * 10 + 3} {gem // size * 10 - 1}l4 4-4 4-4-4z" for gem in gems)
    return format_html(
        '<svg class="small-board" viewBox="-4 -4 {0} {0}" aria-hidden="true">{1}{2}{3}</svg>',
        size * 10 + 4,
        format_html_join("", '<path data-hue="{}" d="{}"/>', outlines.items()),
        _inlay(size, boxes) if boxes else "",
        format_html('<path class="gems" d="{}"/>', diamonds) if gems else "",
    )


def _inlay(size: int, boxes: int) -> SafeString:
    """The lines between the boxes."""
    gaps = range(boxes * 10 - 2, size * 10 - 2, boxes * 10)
    lines = "".join(f"M{gap} -1v{size * 10 - 2}M-1 {gap}h{size * 10 - 2}" for gap in gaps)
    return format_html('<path class="inlay" d="{}"/>', lines)
