"""What a group's leader may do. Members are named by their numbers."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from game import models
from game.errors import Declined, Gone
from game.groups.roster import joining, places, revoking
from game.groups.roster.locks import holding_lead
from game.groups.roster.naming import checked_title, give_name, required_name
from game.models.together import unguessable
from game.store.database.steps import step


def led_by(leader: models.Member) -> QuerySet[models.Member]:
    """The other members, and those whom a leader has removed."""
    is_within_reach = Q(player__isnull=False) | Q(removal__is_by_bar=False)
    return leader.group.members.filter(is_within_reach).exclude(pk=leader.pk)


def _place(leader: models.Member, number: int) -> models.Member:
    if place := led_by(leader).filter(number=number).first():
        return place
    raise Gone(_("They are no longer in this group."))


def _member(leader: models.Member, number: int) -> models.Member:
    if (member := _place(leader, number)).player_id:
        return member
    raise Gone(_("They are no longer in this group."))


def rename_member(leader: models.Member, number: int, typed: str) -> None:
    with holding_lead(leader, [number]) as own:
        member = _member(own, number)
        give_name(member, required_name(typed, member.player_id))
        revoking.note_name(member)


def remove(leader: models.Member, number: int) -> None:
    with holding_lead(leader, [number]) as own:
        member = _place(own, number)
        if member.player_id:
            revoking.note_place(own.group, member.player_id, revoking.REMOVED)
            places.keep_out(member)


def let_back(leader: models.Member, number: int) -> None:
    with holding_lead(leader, [number]) as own:
        if removal := own.group.removals.filter(member=_place(own, number)).first():
            joining.check_has_room(own.group)
            try:
                joining.check_player_is_free(removal.player_id)
            except Declined:  # Why not is no business of the leader's.
                raise Declined(_("They cannot join a group just now.")) from None
            revoking.note_place(own.group, removal.player_id, revoking.BACK)
            places.let_back(removal)


def move(leader: models.Member, number: int, newer_number: int) -> None:
    """For a member who has joined again from a new device. Neither place can be the leader's own."""
    with holding_lead(leader, [number, newer_number]) as own:
        if newer_number <= number:
            raise Declined(_("Choose the name that they joined with on the new device."))
        place, newer = _place(own, number), _member(own, newer_number)
        revoking.note_move(place, newer)
        places.move(place, newer)


def hand_on(leader: models.Member, number: int) -> None:
    with holding_lead(leader, [number]) as own:
        appoint(_member(own, number))


def appoint(member: models.Member) -> None:
    """Call it with the group's lock."""
    revoking.note_leader(member)
    places.make_leader(member)


def rename_group(leader: models.Member, typed: str) -> None:
    with holding_lead(leader) as own:
        own.group.title = checked_title(typed)
        own.group.save(update_fields=["title"])
        revoking.note_title(own.group)


def replace_invitation(leader: models.Member) -> None:
    with holding_lead(leader) as own:
        revoking.note_replaced_invitation(own.group)
        own.group.invitation = unguessable()
        own.group.save(update_fields=["invitation"])


def set_table(leader: models.Member, *, is_hidden: bool) -> None:
    with holding_lead(leader) as own:
        own.group.hides_table = is_hidden
        own.group.save(update_fields=["hides_table"])
        revoking.note_table(own.group)


def end(leader: models.Member) -> None:
    numbers = list(leader.group.members.values_list("number", flat=True))
    with holding_lead(leader, numbers) as own:
        close(own.group)
    delete_closed(leader.group_id)


def close(group: models.Group) -> None:
    """Call it with the locks of the group and its players, and `delete_closed` after it."""
    revoking.note_end(group)
    places.vacate_all(group)


def delete_closed(group_id: int) -> None:
    """A place at a time, since each may have years of results. Pruning finishes what a crash leaves."""
    members = models.Member.objects.filter(group_id=group_id)
    for member_id in list(members.values_list("pk", flat=True)):
        with step():
            members.filter(pk=member_id).delete()
    with step():
        models.Group.objects.filter(pk=group_id).delete()
