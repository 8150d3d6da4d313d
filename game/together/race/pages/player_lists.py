"""The lists of players on a room's page. Until the end, only the host's grow with the room."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from game.formats import figure
from game.store.players import PlayerRef
from game.together.race.one_line import one_line
from game.together.race.options import QUICK_SEATS
from game.together.race.pages.once_per_room import once_per_room
from game.together.race.pages.place import row_in_table
from game.together.race.pages.small_board import small_board
from game.together.race.store.room import Entrant, Room

LEADERS = 3
LEADING_BOARDS = 2
# As many as the leaders, a racer and the two beside them.
LIVE_ROWS = LEADERS + 3


def racers(room: Room, viewer: PlayerRef | None) -> str:
    """Names before a round, boards while a few play, and otherwise a table."""
    own, is_host = room.entrant_for(viewer), room.is_host(viewer)
    if room.race.cancelled or not room.playing:
        return ""
    if room.hides_results_from(viewer) and room.phase not in ("lobby", "countdown"):
        return ""
    is_small = len(room.table) <= QUICK_SEATS
    if room.phase in ("lobby", "countdown"):
        others = [entrant for entrant in room.playing if entrant is not own]
        context = {"entrants": others if has_name_card(room, viewer) else room.playing, "own": own}
        is_listed = len(room.playing) <= QUICK_SEATS and not is_host and context["entrants"]
        return render_to_string("race/live/names.html", context) if is_listed else ""
    if is_small and (room.is_paused or room.race.puzzles):
        return _table(room, room.table, own)
    if is_small and room.phase == "racing":
        # Boards keep their places so that the eye can follow one.
        return _boards(room, sorted(room.table, key=lambda placed: placed[1].seat_order), own)
    if is_small and room.race.rounds == 1:
        return _boards(room, room.table, own)
    is_whole = is_small or room.phase == "finished" or (is_host and room.phase == "between")
    return _table(room, room.table if is_whole else _leaders_and_neighbours(room, viewer), own)


def has_name_card(room: Room, viewer: PlayerRef | None) -> bool:
    """While they wait to play. A host is in the roster, and a small race without one lists everyone."""
    own = room.entrant_for(viewer)
    if own is None or room.is_host(viewer):
        return False
    if own.first_round > room.race.round:
        return room.phase != "finished"
    is_listed = not room.race.host_id and len(room.entrants) <= QUICK_SEATS
    return room.phase in ("lobby", "countdown") and not is_listed


@once_per_room
def leading_boards(room: Room) -> str:
    """A small room has every board among its racers."""
    is_shown = room.phase == "racing" and not room.is_paused and len(room.table) > QUICK_SEATS
    return _boards(room, room.table[:LEADING_BOARDS], None) if is_shown and not room.race.puzzles else ""


def roster(room: Room) -> str:
    """For the host. It has no scores, so a move does not change it."""
    you, next_round, rows = _("(you)"), _("next round"), []
    for entrant in room.entrants:
        if entrant.is_present:
            is_host = entrant.player_id == room.race.host_id
            note = you if is_host else next_round if entrant.first_round > room.race.round else ""
            rows.append(_roster_row(entrant.id, entrant.label, entrant.mark, note, is_host))
    return mark_safe("".join(rows))


def _leaders_and_neighbours(room: Room, viewer: PlayerRef | None) -> list[tuple[int, Entrant]]:
    """Always the same number of rows, so that nothing below them moves."""
    at = row_in_table(room, viewer) or 0
    end = min(max(at + 2, LIVE_ROWS), len(room.table))
    return room.table[:LEADERS] + room.table[end - (LIVE_ROWS - LEADERS) : end]


def _boards(room: Room, placed: list[tuple[int, Entrant]], own: Entrant | None) -> str:
    cards = [(place, entrant, small_board(room, entrant)) for place, entrant in placed]
    return render_to_string("race/live/racers.html", {"cards": cards, "own": own})


def _table(room: Room, placed: list[tuple[int, Entrant]], own: Entrant | None) -> str:
    has_rounds, you = room.race.round > 1 and room.phase != "racing", _("(you)")
    rows = "".join(
        _table_row(
            place,
            entrant.label,
            entrant.mark,
            entrant.score,
            _round_scores(room, entrant) if has_rounds else (),
            you if entrant is own else "",
        )
        for place, entrant in placed
    )
    legend = _("Each round’s points are under the name, and the total is beside it.")
    return format_html(
        '<ol class="rows ranking totals">{}</ol>{}',
        mark_safe(rows),
        format_html('<p class="aside">{}</p>', legend) if has_rounds else "",
    )


def _round_scores(room: Room, entrant: Entrant) -> tuple[int | None, ...]:
    """None for a round before they joined."""
    return (*map(entrant.past_scores.get, range(1, room.race.round)), entrant.round_score)


# A hundred phones each get a hundred rows of the result, of which only one differs.
@lru_cache(maxsize=2048)
def _table_row(
    place: int, name: str, mark: SafeString, score: int, rounds: tuple[int | None, ...], you: str
) -> SafeString:
    scores = (("\N{EN DASH}" if each is None else figure(each),) for each in rounds)
    return format_html(
        '<li{}><span class="place" data-place="{}">{}</span> '
        '<div class="name">{}<bdi>{}</bdi>{}{}</div> <b>{}</b></li>',
        mark_safe(' class="own"' if you else ""),
        place if score else "",
        place,
        mark,
        name,
        format_html(' <span class="aside">{}</span>', you) if you else "",
        format_html('<p class="aside">{}</p>', format_html_join(" · ", "{}", scores)) if rounds else "",
        figure(score),
    )


@lru_cache(maxsize=2048)
def _roster_row(racer_id: int, name: str, mark: SafeString, note: str, is_host: bool) -> SafeString:
    return format_html(
        '<li data-racer="{}"{}><button type="button" aria-haspopup="dialog">'
        '<bdi class="cut-short">{}</bdi> <small>{}{}</small></button></li>',
        *(racer_id, " data-own" if is_host else "", one_line(name), mark, note),
    )
