"""Reading duels, each from one side."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from game import clock, models
from game.limits import challenges as limits
from game.matches.results import given_up
from game.players.membership import may_see_results_of_others
from game.together.share.scores import Result


def result_of(side: models.DuelSide) -> Result:
    return Result(side.score, side.practice or side.was_seen, side.assisted)


@dataclass(frozen=True)
class Pairing:
    own: models.DuelSide
    rival: models.DuelSide

    @property
    def duel(self) -> models.Duel:
        return self.own.duel

    @property
    def is_decided(self) -> bool:
        return bool(self.own.ended and self.rival.ended and not self.duel.declined)

    @property
    def shows_result(self) -> bool:
        """Neither side learns the other's score before they have their own."""
        return self.is_decided and may_see_results_of_others(self.own.member)

    @property
    def is_open(self) -> bool:
        is_recent = clock.now() < self.duel.created + limits.WAITS_MS
        is_possible = can_meet(self.own.member, self.rival.member)
        return is_recent and is_possible and not self.is_decided and not self.duel.declined

    @property
    def lead(self) -> int:
        return self.own.score - self.rival.score

    def address(self, route: str = "duel") -> str:
        return reverse(route, args=[self.own.member.group.token, self.duel.token])


def can_meet(one: models.Member, other: models.Member) -> bool:
    """A hidden table would leave one of them without the result."""
    both_play = all(each.player_id and each.plays for each in (one, other))
    return both_play and one.pk != other.pk and not one.group.hides_table


def pairings(own_sides: QuerySet[models.DuelSide]) -> list[Pairing]:
    """The newest first, in one query."""
    both = models.DuelSide.objects.filter(duel_id__in=own_sides.values("duel_id"))
    sides = both.select_related("duel", "member__group").annotate(
        is_own=_among(own_sides), has_begun=has_begun()
    )
    return _paired(sides.order_by("-duel_id", "-is_own"))


def has_begun() -> Exists:
    """For a query of sides."""
    return _on_deal(models.Run.objects.filter(started=True))


def given_up_sides() -> QuerySet[models.DuelSide]:
    """Those whose players left the match, which loses it if the other side has finished."""
    finished = models.DuelSide.objects.filter(duel=OuterRef("duel"), ended__gt=0)
    return models.DuelSide.objects.filter(_on_deal(given_up()), Exists(finished), ended=0, duel__declined=0)


def _on_deal(runs: QuerySet[models.Run]) -> Exists:
    return Exists(runs.filter(player_id=OuterRef("player_id"), seed=OuterRef("seed")))


def _among(sides: QuerySet[models.DuelSide]) -> Exists:
    return Exists(sides.filter(pk=OuterRef("pk")))


def _paired(sides: Iterable[models.DuelSide]) -> list[Pairing]:
    by_duel = defaultdict(list)
    for side in sides:
        by_duel[side.duel_id].append(side)
    return [Pairing(*two) for two in by_duel.values()]


def sides_against(member: models.Member, other: models.Member) -> QuerySet[models.DuelSide]:
    theirs = models.DuelSide.objects.filter(member=other).values("duel_id")
    return models.DuelSide.objects.filter(member=member, duel_id__in=theirs)


def recent_between(member: models.Member, other: models.Member) -> list[Pairing]:
    since = clock.now() - limits.WAITS_MS
    return pairings(sides_against(member, other).filter(duel__created__gt=since))


def find_pairing(token: str, player_id: int | None) -> Pairing | None:
    """For whoever now has one of its two places."""
    own = models.DuelSide.objects.filter(duel__token=token, member__player_id=player_id or 0)
    return next(iter(pairings(own)), None)
