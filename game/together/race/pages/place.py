"""A racer's own place, in words."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.formats import figure, ordinal
from game.store.players import PlayerRef
from game.together.race.pages.once_per_room import once_per_room
from game.together.race.store.room import Room


@dataclass(frozen=True)
class _Standings:
    rows: dict[int, int]
    """Where each entrant is in the table, by their id."""
    sharing: Counter[int]
    """How many have each place."""
    still_playing: int


@once_per_room
def _standings(room: Room) -> _Standings:
    return _Standings(
        {entrant.id: row for row, (_place, entrant) in enumerate(room.table)},
        Counter(place for place, _entrant in room.table),
        sum(not entrant.over for _place, entrant in room.table),
    )


def row_in_table(room: Room, viewer: PlayerRef | None) -> int | None:
    own = room.entrant_for(viewer)
    return _standings(room).rows.get(own.id) if own else None


def own_place(room: Room, viewer: PlayerRef | None) -> dict[str, str | bool] | None:
    """Once their part in the round is over. These are the ending's parts, as the browser's `RacePlace`."""
    row = row_in_table(room, viewer)
    if row is None or not room.race.starts or room.phase == "countdown" or room.plays_now(viewer):
        return None
    table, standings, is_final = room.table, _standings(room), room.phase == "finished"
    place, own = table[row]
    if room.hides_results_from(viewer):
        points = ngettext("%(count)s point", "%(count)s points", own.score) % {"count": figure(own.score)}
        return {"headline": points, "detail": "", "others": "", "isWin": False}
    best_other = next((entrant.score for _place, entrant in table[:2] if entrant is not own), own.score)
    gap, is_joint = best_other - own.score, standings.sharing[place] > 1
    values = {"place": ordinal(place), "racers": len(table)}
    if is_final:
        headline = (
            # Translators: %(place)s is an ordinal, such as 2nd. "Joint" is a place shared with others.
            _("You came joint %(place)s of %(racers)s") if is_joint else _("You came %(place)s of %(racers)s")
        )
    else:
        headline = (
            # Translators: %(place)s is an ordinal, such as 2nd. "Joint" is a place shared with others.
            _("Joint %(place)s of %(racers)s so far") if is_joint else _("%(place)s of %(racers)s so far")
        )
    detail = others = ""
    if gap > 0:
        detail = ngettext("%(count)s point behind first place.", "%(count)s points behind first place.", gap)
    elif gap < 0:
        detail = ngettext("%(count)s point ahead.", "%(count)s points ahead.", -gap)
    playing = standings.still_playing
    if room.phase == "racing":
        others = ngettext("%(count)s racer is still playing.", "%(count)s racers are still playing.", playing)
    return {
        "headline": headline % values,
        "detail": detail % {"count": figure(abs(gap))},
        "others": others % {"count": playing},
        "isWin": is_final and place == 1,
    }
