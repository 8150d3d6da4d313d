"""What a group's page and a term's page show of its rooms."""

from typing import Any

from game import models
from game.groups.classes import table
from game.groups.classes.open_rooms import open_rooms_for
from game.groups.classes.terms import Term, terms_of
from game.groups.sections import GroupSection, Slot
from game.limits import classes as limits
from game.players.membership import may_see_results_of_others, present_members
from game.together.race.options import HOSTED_OPTIONS, allowed_numbers, most_seats

# On the group's page. The term's page has them all.
_LEADING_ROWS, _LATEST_ROOMS = 5, 3


def group_sections(viewer: models.Member) -> list[GroupSection]:
    rooms = open_rooms_for([viewer])[: limits.OPEN_ROOMS]
    stamp = " ".join(f"{room.race.pk} {room.words} {room.action.words}" for room in rooms)
    sections = [GroupSection(Slot.TOP, "classes/open_rooms.html", rooms, stamp)] if rooms else []
    if viewer.group.is_class:
        return [*sections, *_opening(viewer, is_folded=bool(rooms)), *_term_so_far(viewer)]
    if not any(room.is_primary for room in rooms) and _others(viewer):
        sections.append(GroupSection(Slot.TABLES, "classes/call.html", stamp="call"))
    return sections


def room_form(typed: dict[str, Any]) -> dict[str, Any]:
    """For `classes/room_form.html`."""
    numbers = {name: {"fewest": each[0], "most": each[-1]} for name, each in allowed_numbers().items()}
    usual = {"minutes": HOSTED_OPTIONS.minutes, "rounds": HOSTED_OPTIONS.rounds}
    return {"limits": numbers, "typed": usual | typed}


def term_page(viewer: models.Member, term: Term, terms: list[Term]) -> dict[str, Any]:
    sees_others = may_see_results_of_others(viewer)
    return {
        "title": term.title,
        "group": viewer.group,
        "viewer": viewer,
        "term": term,
        "other_terms": [each for each in terms if each != term],
        "sees_others": sees_others,
        "rows": table.standings(term, with_absent=viewer.is_leader) if sees_others else [],
        "rooms": table.rooms_of(term, viewer),
    }


def _others(viewer: models.Member) -> int:
    return present_members(viewer.group_id).count() - 1


def _opening(viewer: models.Member, *, is_folded: bool) -> list[GroupSection]:
    """A leader with nobody to play needs the invitation first."""
    if not viewer.is_leader or not (others := _others(viewer)):
        return []
    shown = room_form({}) | {"is_folded": is_folded, "seats": most_seats() if others > most_seats() else 0}
    return [GroupSection(Slot.TOP, "classes/opening.html", shown, "opening")]


def _term_so_far(viewer: models.Member) -> list[GroupSection]:
    term = terms_of(viewer.group)[0]
    if may_see_results_of_others(viewer):
        rows = table.standings(term)
        rows = rows[:_LEADING_ROWS] + [row for row in rows[_LEADING_ROWS:] if row[1].member == viewer]
        shown = {"term": term, "rows": rows}
        stamp = [(place, row.name, row.score, row.rooms) for place, row in rows]
        return [GroupSection(Slot.TABLES, "classes/term_so_far.html", shown, f"{term.title} {stamp}")]
    rooms = table.rooms_of(term, viewer, _LATEST_ROOMS)
    own = [(room.played.pk, room.own_score) for room in rooms]
    return [
        GroupSection(
            Slot.TABLES, "classes/term_so_far.html", {"term": term, "rooms": rooms}, f"{term.title} {own}"
        )
    ]
