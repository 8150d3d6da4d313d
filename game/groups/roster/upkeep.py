"""What becomes of a player's places when they are merged, deleted or barred. Call each in a transaction."""

from contextlib import suppress

from game import models
from game.errors import Declined
from game.groups.roster import joining, places
from game.groups.roster.locks import announce
from game.players.membership import group_ids_of, lock_groups


def _locked_groups(group_ids: list[int]) -> list[models.Group]:
    groups = lock_groups(group_ids)
    for group in groups:
        announce(group.pk)
    return groups


def forget_player(player_id: int) -> None:
    for group in _locked_groups(group_ids_of(player_id)):
        group.removals.filter(player_id=player_id).delete()
        for member in group.members.filter(player_id=player_id):
            places.vacate(member)


def suspend(player_id: int) -> None:
    for group in _locked_groups(group_ids_of(player_id)):
        for member in group.members.filter(player_id=player_id):
            places.keep_out(member, is_by_bar=True)


def reinstate(player_id: int) -> None:
    """Where there is no room for them by now, it is up to the leader."""
    for group in _locked_groups(group_ids_of(player_id)):
        suspensions = group.removals.filter(player_id=player_id, is_by_bar=True)
        for removal in suspensions:
            with suppress(Declined):
                joining.check_has_room(group)
                joining.check_player_is_free(player_id)
                places.let_back(removal)
        suspensions.update(is_by_bar=False)


def merge_places(group_id: int, source_id: int, target_id: int) -> None:
    """The older place stays. One who is in under either name stays in, as the leader has left them there."""
    both = [source_id, target_id]
    for group in _locked_groups([group_id]):
        present = list(group.members.filter(player_id__in=both).order_by("number"))
        removals = list(group.removals.filter(player_id__in=both).order_by("is_by_bar", "pk"))
        held = sorted([*present, *(each.member for each in removals)], key=lambda each: each.number)
        if not held:
            return
        kept, name = held[0], next((each.name for each in present if each.name), "")
        group.removals.filter(player_id__in=both).delete()
        for dropped in held[1:]:
            places.merge(kept, dropped)
        if present:
            places.fill(kept, target_id, name)
        else:
            first = removals[0]
            group.removals.create(
                player_id=target_id, member=kept, name=first.name, is_by_bar=first.is_by_bar
            )
