"""Filling, emptying and merging places. Call each with the group's lock; none checks who is asking."""

from django.db.models import Max

from game import clock, models
from game.groups.roster.locks import memberships_topic
from game.groups.roster.naming import give_name
from game.groups.roster.parts import group_parts
from game.live import hub
from game.players.membership import present_members


def new_place(group: models.Group, *, plays: bool = True) -> models.Member:
    highest = models.Group.objects.filter(pk=group.pk).values_list("last_number")
    last = max(highest.annotate(held=Max("members__number", default=0))[0])
    now = clock.now()
    return group.members.create(number=last + 1, plays=plays, joined=now, left=now)


def fill(member: models.Member, player_id: int, name: str) -> None:
    models.Removal.objects.filter(member=member).delete()
    member.player_id, member.left = player_id, 0
    member.save(update_fields=["player", "left"])
    give_name(member, name)
    if member.is_leader:
        make_leader(member)  # Whatever follows the leader may have a new player to follow.
    find_leader(member.group)
    hub.announce_on_commit(memberships_topic(player_id))
    for part in group_parts():
        part.note_joining(member)


def vacate(member: models.Member) -> None:
    if member.player_id is None:
        return
    for part in group_parts():
        part.note_leaving(member)
    hub.announce_on_commit(memberships_topic(member.player_id))
    member.player_id, member.name, member.namesakes = None, "", 0
    member.is_leader, member.left = False, clock.now()
    member.save()
    find_leader(member.group)


def keep_out(member: models.Member, *, is_by_bar: bool = False) -> None:
    if member.player_id is not None:
        member.group.removals.create(
            player_id=member.player_id, member=member, name=member.name, is_by_bar=is_by_bar
        )
        vacate(member)


def let_back(removal: models.Removal) -> None:
    fill(removal.member, removal.player_id, removal.name)


def vacate_all(group: models.Group) -> None:
    """The leader goes last, so that nobody takes over on the way."""
    for member in group.members.filter(player__isnull=False).order_by("is_leader"):
        vacate(member)
    group.removals.all().delete()


def find_leader(group: models.Group) -> None:
    """The member of longest standing takes over. A class never falls to a pupil: the site's owner chooses."""
    members = present_members(group.pk)
    if not group.is_class and not members.filter(is_leader=True).exists() and (heir := members.first()):
        make_leader(heir)


def make_leader(member: models.Member) -> None:
    models.Member.objects.filter(group_id=member.group_id, is_leader=True).update(is_leader=False)
    member.is_leader = True
    member.save(update_fields=["is_leader"])
    for part in group_parts():
        part.note_leading(member)


def merge(kept: models.Member, dropped: models.Member) -> None:
    """`kept` gets the results of both. The caller decides who then has the place."""
    for part in group_parts():
        part.merge_members(kept, dropped)
    kept.joined, kept.is_leader = min(kept.joined, dropped.joined), kept.is_leader or dropped.is_leader
    kept.left = max(kept.left, dropped.left) if kept.left and dropped.left else 0
    kept.save(update_fields=["joined", "is_leader", "left"])
    # Or a form that is sent again would act on whoever joined next.
    passed = models.Group.objects.filter(pk=kept.group_id, last_number__lt=dropped.number)
    passed.update(last_number=dropped.number)
    dropped.delete()


def move(place: models.Member, newer: models.Member) -> None:
    """The player who has the newer place gets the other instead, with the results of both. No game moves."""
    player_id = newer.player_id
    assert player_id is not None
    removal = models.Removal.objects.filter(member=place).first()
    name = (removal.name if removal else place.name) or newer.name
    if place.player_id:
        hub.announce_on_commit(memberships_topic(place.player_id))
    merge(place, newer)
    fill(place, player_id, name)
