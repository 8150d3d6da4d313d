"""Making a group, and joining one."""

from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.errors import Declined, Gone
from game.formats import counted
from game.groups.roster import places
from game.groups.roster.locks import NotAllowed, locked_group
from game.groups.roster.naming import checked_title, required_name
from game.limits import groups as limits
from game.players.admission import admit
from game.players.bars import refuse_if_barred
from game.players.devices import holding_own_player
from game.players.membership import present_members
from game.store.editions import find_edition
from game.store.players import PlayerRef
from game.store.site.shown_codes import seed_of


def invited_to(token: str) -> models.Group | None:
    return _open_group(seed_of(token) or "")


def _open_group(invitation: str) -> models.Group | None:
    """A group that everyone has left is closed, or whoever came next would see its past."""
    return models.Group.objects.filter(invitation=invitation, members__player__isnull=False).first()


def make_group(caller: Caller, title: str, slug: str, typed_name: str, *, is_class: bool) -> models.Group:
    title, edition = checked_title(title), find_edition(slug)
    if edition is None:
        raise Declined(_("This site has no such game."))
    with holding_own_player(caller) as player:
        name = _name_to_enter(player, typed_name)
        group = models.Group.objects.create(
            title=title, slug=edition.id, is_class=is_class, created=clock.now()
        )
        member = places.new_place(group, plays=not is_class)
        member.is_leader = True
        places.fill(member, player.id, name)
    return group


def join(group: models.Group, caller: Caller, typed_name: str, *, is_stranger: bool = False) -> None:
    """It lets a stranger into the site too. If they are refused, nothing is stored."""
    with holding_own_player(caller) as player:
        held = locked_group(group.pk)
        if held.members.filter(player_id=player.id).exists():
            return
        if _open_group(group.invitation) is None:
            raise Gone(_("This invitation no longer works. Ask for a new one."))
        check_may_join(held, player)
        name = _name_to_enter(player, typed_name)
        places.fill(places.new_place(held), player.id, name)
        if is_stranger:
            admit(player.id)


def check_may_join(group: models.Group, player: PlayerRef | None) -> None:
    if player:
        check_player_is_free(player.id)
        if group.removals.filter(player_id=player.id).exists():
            raise NotAllowed(_("You were removed from this group. Its leader can let you back."))
    check_has_room(group)
    if group.members.count() >= limits.PLACES:
        raise Declined(counted(limits.NO_MORE_PLACES, limits.PLACES))


def check_has_room(group: models.Group) -> None:
    if present_members(group.pk).count() >= limits.MEMBERS:
        raise Declined(counted(limits.FULL, limits.MEMBERS))


def check_player_is_free(player_id: int) -> None:
    refuse_if_barred(player_id)
    if models.Member.objects.filter(player_id=player_id).count() >= limits.GROUPS_PER_PLAYER:
        raise Declined(counted(limits.TOO_MANY_GROUPS, limits.GROUPS_PER_PLAYER))


def _name_to_enter(player: PlayerRef, typed: str) -> str:
    check_player_is_free(player.id)
    name = required_name(typed, player.id)
    limits.entries.spend(player.key)
    models.Player.objects.filter(pk=player.id, name="").update(name=name)
    return name
