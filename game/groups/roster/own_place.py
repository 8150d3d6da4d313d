"""What any member may do about their own place."""

from django.utils.translation import gettext as _

from game import models
from game.groups.roster import places, revoking
from game.groups.roster.locks import NotAllowed, holding_place
from game.groups.roster.naming import give_name, required_name
from game.groups.roster.parts import group_parts
from game.players.membership import present_members


def may_rename(member: models.Member) -> bool:
    """A class's names are its leader's to keep, or a pupil could undo each correction."""
    return member.is_leader or not member.group.is_class or not member.name


def may_choose_to_play(member: models.Member) -> bool:
    return member.group.is_class and (member.is_leader or not member.plays)


def rename(member: models.Member, typed: str) -> None:
    with holding_place(member) as own:
        if not may_rename(own):
            raise NotAllowed(_("Only the group’s leader can do that."))
        give_name(own, required_name(typed, own.player_id))
        revoking.note_name(own)


def set_playing(member: models.Member, *, plays: bool) -> None:
    with holding_place(member) as own:
        if own.plays == plays:
            return
        if not may_choose_to_play(own):
            raise NotAllowed(_("Only the group’s leader can do that."))
        own.plays = plays
        own.save(update_fields=["plays"])
        for part in group_parts() if plays else ():
            part.note_joining(own)


def leave(member: models.Member) -> None:
    with holding_place(member) as own:
        assert own.player_id is not None
        if own.is_leader and own.group.is_class and present_members(own.group_id).count() > 1:
            raise NotAllowed(_("A class needs a leader. Make someone else its leader first."))
        revoking.note_place(own.group, own.player_id, revoking.LEFT)
        places.vacate(own)
