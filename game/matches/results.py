"""What came of a player's matches. It follows from the rows alone, whatever order they came in."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet

from game import clock, models
from game.matches.opponents.roster import MATCH_HANDS
from game.rules.match import Result, RivalKind, result_of
from game.store.dated_help import is_match_helped
from game.store.editions import slug_at
from game.store.matches import IS_MATCH

GIVEN_UP_AFTER_MS = clock.DAY
_COLUMNS = ("pk", "player_id", "uuid", "edition_id", "created", "match", "score", "over")


class MatchResult(NamedTuple):
    run_id: int
    uuid: str
    slug: str
    revision: str
    at: int
    """When its first move was made."""
    rival_kind: RivalKind
    opponent: str
    """A computer's id, which a later release may no longer have. Otherwise ""."""
    opponent_rating: int | None
    """As the browser or a file gave it."""
    hands: int
    score: int
    rival_score: int
    outcome: Result
    is_given_up: bool
    is_helped: bool
    """By a review, a hint or a study, or by having met the pieces before."""

    @property
    def is_rated(self) -> bool:
        """Opponents were measured at one length. Help forfeits a win or a tie, and never excuses a loss."""
        is_measured = self.rival_kind == "computer" and self.hands == MATCH_HANDS
        return is_measured and (self.outcome == "lost" or not self.is_helped)


class _RivalInBrief(msgspec.Struct, gc=False):
    kind: RivalKind
    id: str = ""
    rating: int | None = None


class _MatchInBrief(msgspec.Struct, gc=False):
    """Without the moves, which are most of the work of reading one."""

    hands: int
    rival: _RivalInBrief | None
    rival_score: int


_read_brief = msgspec.json.Decoder(_MatchInBrief).decode


def results_of(player_id: int | None, slug: str | None = None) -> list[MatchResult]:
    """The oldest first, in one query. Copies, and matches begun as practice, have none."""
    return results_by_player([player_id or 0], slug).get(player_id or 0, [])


def results_by_player(player_ids: Collection[int], slug: str | None = None) -> dict[int, list[MatchResult]]:
    begun = _begun().filter(player_id__in=player_ids).annotate(is_helped=is_match_helped())
    rows = begun.order_by("player_id", "created", "uuid").values_list(*_COLUMNS, "is_helped", named=True)
    return {
        player_id: [each for each in _results(theirs) if slug in (None, each.slug)]
        for player_id, theirs in groupby(rows, attrgetter("player_id"))
    }


def given_up() -> QuerySet[models.Run]:
    """Everybody's, by the rule in `_results`, for use in another query."""
    later = _begun().filter(player_id=OuterRef("player_id"), created__gt=OuterRef("created"))
    return _begun().filter(Exists(later) | Q(created__lte=clock.now() - GIVEN_UP_AFTER_MS), over=False)


def _begun() -> QuerySet[models.Run]:
    return models.Run.objects.filter(IS_MATCH, started=True, born_practice=False, forked_at=0)


def _results(in_order: Iterable[Any]) -> Iterator[MatchResult]:
    rows, now = list(in_order), clock.now()
    for row in rows:
        match = _read_brief(row.match)
        # By its first move, since merely opening it again must not put the loss off.
        is_given_up = not row.over and (row is not rows[-1] or now >= row.created + GIVEN_UP_AFTER_MS)
        if match.rival and (row.over or is_given_up):
            yield MatchResult(
                *(row.pk, row.uuid, slug_at(row.edition_id), row.edition_id, row.created),
                *(match.rival.kind, match.rival.id, match.rival.rating, match.hands),
                *(row.score, match.rival_score),
                outcome="lost" if is_given_up else result_of(row.score, match.rival_score),
                is_given_up=is_given_up,
                is_helped=row.is_helped,
            )
