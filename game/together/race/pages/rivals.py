"""What the game page shows of a race: the player's own place, between those just ahead and behind."""

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from game.formats import ordinal
from game.store.players import PlayerRef
from game.together.race.options import QUICK_SEATS
from game.together.race.pages.once_per_room import once_per_room
from game.together.race.pages.place import row_in_table
from game.together.race.pages.small_board import small_board
from game.together.race.store.room import Room

# With the player's own. A phone has room for the first number, and a wide screen for the second.
_NEAR_ROWS, _SMALL_ROOM_ROWS = 3, 5


def rivals_part(room: Room, viewer: PlayerRef | None) -> str:
    if room.race.puzzles:
        return ""
    row, count = row_in_table(room, viewer), len(room.table)
    if row is None or room.phase != "racing" or room.is_paused or room.hides_results_from(viewer):
        return ""
    near = _rows_around(row, _NEAR_ROWS, count)
    shown = _rows_around(row, _SMALL_ROOM_ROWS, count) if count <= QUICK_SEATS else near
    place, own = room.table[row]
    context = {
        "ahead": [_rival(room, each, each not in near) for each in shown if each < row],
        "behind": [_rival(room, each, each not in near) for each in shown if each > row],
        "place": ordinal(place),
        "racers": count,
        "score": own.score,
        "mark": own.mark,
        "to_beat": own.round_score if own.tries > 1 and own.round_score > own.try_score else 0,
        "room": reverse("race", args=[room.row.token]) if room.is_host(viewer) else "",
    }
    return render_to_string("race/live/rivals.html", context)


def _rows_around(row: int, most: int, count: int) -> range:
    first = max(0, min(row - most // 2, count - most))
    return range(first, min(count, first + most))


@once_per_room
def _rival(room: Room, row: int, is_far: bool) -> SafeString:
    place, rival = room.table[row]
    context = {"place": place, "rival": rival, "board": small_board(room, rival), "is_far": is_far}
    return render_to_string("race/live/rivals_row.html", context)
