"""What a room's screen shows. It is the same for everyone, and never more than fits a projector."""

from typing import Any

from django.template.loader import render_to_string

from game.together.race.pages.once_per_room import once_per_room
from game.together.race.pages.round_puzzle import puzzle_on_screen
from game.together.race.pages.small_board import small_board
from game.together.race.pages.team_table import team_table, winning_team
from game.together.race.store.room import Room

ROWS = 10
BOARDS = 4
NAMES_ON_A_STEP = 3
# The stylesheet has a grid for each of these numbers of names.
_WALL_SIZES = (10, 21, 40, 60, 100)
_PARTS = ("title", "heading", "players", "boards", "summary")


@once_per_room
def screen_parts(room: Room, route: str) -> dict[str, str]:
    """`route` names the address at which a rematch has its screen."""
    context: dict[str, Any] = {
        "route": route,
        "room": room,
        "race": room.row,
        "phase": room.phase,
        "puzzle": puzzle_on_screen(room),
    }
    context |= _shown(room)
    parts = {name: render_to_string(f"race/screen/{name}.html", context) for name in _PARTS}
    return parts | {
        "teams": team_table(room, 0, not room.hides_table),
        "sections": " ".join(screen_sections(room)),
    }


def screen_sections(room: Room) -> list[str]:
    """Which of the page's fixed sections are on show."""
    race = room.row
    shown = {
        # Even with no seat or round left, a player who has closed their tab needs the code to get back.
        "invitation": room.phase == "lobby" or (room.is_open and not race.locked),
        "start": room.phase == "lobby" and room.can_start,
        "next": room.phase == "between",
        "lock": room.phase in ("lobby", "between") and not race.locked,
        "unlock": race.locked and room.next_round is not None,
        "pause": room.phase == "racing" and not room.is_held,
        "go-on": room.is_held,
        "end-round": room.phase == "racing",
        "solution": bool(race.puzzles and race.starts) and room.phase in ("between", "finished"),
        "results": room.phase == "finished" and not race.cancelled,
        "rematch": room.phase == "finished" and not race.rematch_id and not race.puzzles,
    }
    return [name for name, is_shown in shown.items() if is_shown]


def _shown(room: Room) -> dict[str, Any]:
    present = [entrant for entrant in room.entrants if entrant.is_present]
    if room.phase == "lobby":
        size = next(
            (size for size in _WALL_SIZES if len(present) + len(room.computers) <= size), _WALL_SIZES[-1]
        )
        present.sort(key=lambda entrant: entrant.team)
        return {"present": present, "wall": present + room.computers, "wall_size": size}
    if room.phase == "countdown" or room.race.cancelled or room.hides_table:
        return {}
    shown: dict[str, Any] = {
        "points": sum(entrant.score for _place, entrant in room.table),
        "waiting": len(room.entrants) - len(room.playing),
    }
    if room.phase == "finished":
        return shown | _podium(room) | {"winning_team": winning_team(room)}
    shown |= {"rows": room.table[:ROWS], "unlisted": max(len(room.table) - ROWS, 0)}
    if room.phase == "racing":
        shown["still_playing"] = sum(not entrant.over for _place, entrant in room.table)
    if room.phase == "racing" and not room.is_paused and not room.race.puzzles:
        shown["shows_everyone"] = shows_everyone = len(room.table) <= BOARDS
        # Large boards keep their places so that the eye can follow one.
        placed = (
            sorted(room.table, key=lambda row: row[1].seat_order) if shows_everyone else room.table[:BOARDS]
        )
        shown["boards"] = [(place, entrant, small_board(room, entrant)) for place, entrant in placed]
    return shown


def _podium(room: Room) -> dict[str, Any]:
    """Those who tie share a step, and leave the next one out."""
    steps = []
    for place in (1, 2, 3):
        if tied := [entrant for their_place, entrant in room.table if their_place == place]:
            named, unnamed = tied[:NAMES_ON_A_STEP], len(tied[NAMES_ON_A_STEP:])
            steps.append({"place": place, "score": tied[0].score, "named": named, "unnamed": unnamed})
    others = [(place, entrant) for place, entrant in room.table if place > 3]
    return {"steps": steps, "rows": others[: ROWS - 3], "unlisted": len(others[ROWS - 3 :])}
