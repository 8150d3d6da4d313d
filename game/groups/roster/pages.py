"""What the invitation and a group's settings show."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.groups.roster import own_place
from game.groups.roster.leading import led_by
from game.name_keys import as_read
from game.players.membership import present_members, shown_name
from game.store.editions import find_edition
from game.store.players import PlayerRef
from game.together.daily import attempts, deals


class Row(NamedTuple):
    number: int
    label: str
    name: str
    joined: int
    is_removed: bool


def first_stop(group: models.Group, player: PlayerRef | None) -> str:
    """Where joining leads: into today's game if it is still to play. A class may have a room waiting."""
    today = attempts.attempts_of(player).filter(daily__slug=group.slug, daily__day=deals.today())
    if group.is_class or find_edition(group.slug) is None or today.filter(ended__gt=0).exists():
        return reverse("group", args=[group.token])
    return reverse("daily", args=[group.slug])


def settings(viewer: models.Member) -> dict[str, Any]:
    rows = _rows(viewer) if viewer.is_leader else []
    return {
        "title": _("Members and settings") if viewer.is_leader else _("Settings"),
        "own_name": shown_name(viewer),
        "leader": next(map(shown_name, present_members(viewer.group_id).filter(is_leader=True)), ""),
        "may_rename": own_place.may_rename(viewer),
        "may_choose_to_play": own_place.may_choose_to_play(viewer),
        "members": [row for row in rows if not row.is_removed],
        "removed": [row for row in rows if row.is_removed],
    }


def member(leader: models.Member, number: int) -> dict[str, Any] | None:
    rows = _rows(leader)
    row = next((each for each in rows if each.number == number), None)
    if row is None:
        return None
    newer = [each for each in rows if each.number > number and not each.is_removed]
    newer.sort(key=lambda each: (as_read(each.name) != as_read(row.name), -each.number))
    return {"title": row.label, "row": row, "newer": newer}


def _rows(leader: models.Member) -> list[Row]:
    rows = [_row(each) for each in led_by(leader).select_related("removal")]
    return sorted(rows, key=lambda row: (as_read(row.name), row.number))


def _row(place: models.Member) -> Row:
    if place.player_id:
        return Row(place.number, shown_name(place), place.name, place.joined, is_removed=False)
    name = place.removal.name
    label = name or _("Player %(number)s") % {"number": place.number}
    return Row(place.number, label, name, place.joined, is_removed=True)
