"""A term's table and its rooms, each in the same few queries however many there are."""

from dataclasses import dataclass

from django.db.models import Count, OuterRef, Q, Subquery, Sum

from game import models
from game.groups.classes.scoring import term_points
from game.groups.classes.terms import Term
from game.groups.classes.titles import room_title
from game.players.membership import shown_name
from game.together.ranking import ranked


@dataclass(frozen=True)
class Standing:
    member: models.Member
    rooms: int
    score: int
    """Their points for the term."""

    @property
    def name(self) -> str:
        return shown_name(self.member)


@dataclass(frozen=True)
class ListedRoom:
    played: models.PlayedRoom
    own_score: int | None

    @property
    def title(self) -> str:
        return room_title(self.played.race)


def standings(term: Term, *, with_absent: bool = False) -> list[tuple[int, Standing]]:
    """With their places. Whoever has left since the term ended keeps theirs.

    Those who have played no room that counts come last, with the place 0.
    """
    counted = models.RoomResult.objects.filter(
        room__group=term.group, room__term=term.number, room__is_counted=True
    )
    sums = counted.values_list("member_id").annotate(Sum("points"), Count("pk")).order_by()
    totals = {member_id: (points, rooms) for member_id, points, rooms in sums}
    if not totals and not with_absent:
        return []
    is_in = Q(player__isnull=False) | (Q(left__gte=term.ended) if term.ended else Q())
    members = list(models.Member.objects.filter(is_in, group=term.group, plays=True).order_by("number"))
    most_rooms = max((rooms for _points, rooms in totals.values()), default=0)
    placed = ranked(
        Standing(member, totals[member.pk][1], term_points(*totals[member.pk], most_rooms))
        for member in members
        if member.pk in totals
    )
    return placed + [
        (0, Standing(member, 0, 0))
        for member in members
        if with_absent and member.pk not in totals and member.player_id and _had_joined(member, term)
    ]


def rooms_of(term: Term, viewer: models.Member, most: int | None = None) -> list[ListedRoom]:
    """The latest first, each with the viewer's own result."""
    own = models.RoomResult.objects.filter(room=OuterRef("pk"), member=viewer)
    rooms = (
        models.PlayedRoom.objects.filter(group=term.group, term=term.number)
        .select_related("race")
        .annotate(own_score=Subquery(own.values("score")))
        .order_by("-pk")
    )
    return [ListedRoom(room, room.own_score) for room in rooms[:most]]


def _had_joined(member: models.Member, term: Term) -> bool:
    return not term.ended or member.joined < term.ended
