"""Holding a group while it changes, and telling its pages afterward. The order is players, groups, races."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from game import models
from game.errors import Declined, Gone
from game.limits import groups as limits
from game.live import hub
from game.players.membership import group_topic as group_topic
from game.players.membership import lock_groups
from game.store.players import holding, lock_players


class NotAllowed(Declined):
    status = 403


def memberships_topic(player_id: int) -> str:
    """Has news when the player gains or loses a group."""
    return f"memberships:{player_id}"


def announce(group_id: int) -> None:
    hub.announce_on_commit(group_topic(group_id))


def locked_group(group_id: int) -> models.Group:
    """The group as it is now, held until the transaction ends; everyone on its pages then hears of it."""
    for group in lock_groups([group_id]):
        announce(group_id)
        return group
    raise Gone(_("This group has ended."))


@contextmanager
def holding_place(member: models.Member, numbers: Collection[int] = ()) -> Iterator[models.Member]:
    """A transaction for a member's change, which gives their place as it is now.

    It locks their player, the players who have or had the places with these numbers, and the group.
    """

    def lock() -> None:
        places = models.Member.objects.filter(group_id=member.group_id, number__in=[member.number, *numbers])
        lock_players(
            {each for row in places.values_list("player", "removal__player") for each in row if each}
        )

    limits.changes.spend(member.player_id)
    with holding(lock):
        group = locked_group(member.group_id)
        own = group.members.filter(pk=member.pk, player__isnull=False).first()
        if own is None or own.player_id != member.player_id:
            raise NotAllowed(_("You are no longer in this group."))
        yield own


@contextmanager
def holding_lead(leader: models.Member, numbers: Collection[int] = ()) -> Iterator[models.Member]:
    """The same, for a change that only the leader may make."""
    with holding_place(leader, numbers) as own:
        if not own.is_leader:
            raise NotAllowed(_("Only the group’s leader can do that."))
        yield own
