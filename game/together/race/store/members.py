"""A room that belongs to a group is closed to everyone else, and seats its members under their names."""

from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal
from django.utils.translation import gettext as _

from game import models
from game.errors import Declined
from game.players.membership import present_members
from game.store.players import PlayerRef

group_room_changed = Signal()
"""Sent with the `race`, in the transaction that opens a group's room, moves it on or obeys its host."""


@dataclass(frozen=True)
class Members:
    """Those of a room's group, by their players' ids."""

    group: models.Group
    players: frozenset[int | None]
    leaders: frozenset[int | None]


def members_of(race: models.Race) -> Members | None:
    if race.group_id is None:
        return None
    rows = list(present_members(race.group_id).values_list("player_id", "is_leader"))
    return Members(
        models.Group.objects.filter(pk=race.group_id).first() or models.Group(),
        frozenset(player_id for player_id, _is_leader in rows),
        frozenset(player_id for player_id, is_leader in rows if is_leader),
    )


def names_in(race: models.Race) -> dict[int, dict[str, Any]]:
    """What each racer is called, by their member's id. The room keeps no copy that could go stale."""
    rows = models.Member.objects.filter(racers__race=race).values("pk", "name", "number", "namesakes")
    return {row.pop("pk"): row for row in map(dict[str, Any], rows)}


def member_in(race: models.Race, player: PlayerRef | None) -> models.Member | None:
    if race.group_id is None or player is None:
        return None
    return present_members(race.group_id).filter(player_id=player.id).first()


def is_closed_to(race: models.Race, player: PlayerRef | None) -> bool:
    return race.group_id is not None and member_in(race, player) is None


def check_may_open(earlier: models.Race, player: PlayerRef) -> None:
    """A class's rooms count for its term, so only its leader opens a rematch."""
    member = member_in(earlier, player)
    if member and member.group.is_class and not member.is_leader:
        raise Declined(_("Only the group’s leader can do that."))


def tell_group(race: models.Race) -> None:
    if race.group_id is not None:
        group_room_changed.send(models.Race, race=race)
