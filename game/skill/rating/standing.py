"""How a player stands against the opponents in one edition."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from game.matches.opponents.roster import OPPONENTS, Opponent
from game.matches.results import MatchResult, results_of
from game.skill.rating.history import Match, Step, steps_through, suggested_opponent

SETTLED_AFTER = 8
"""Matches. Before that, a rating's swings say more about the method than about the player."""
_MATCHES_COMPARED = 10
_SCORES = {"won": 1, "tied": 0.5, "lost": 0}


class Change(NamedTuple):
    """What one match did."""

    before: int | None
    """None if there was no rating yet."""
    after: int | None
    is_counted: bool


class Standing:
    def __init__(self, slug: str, results: Sequence[MatchResult] = ()) -> None:
        """It takes the results against opponents in that edition, oldest first."""
        self.slug, self._results = slug, results
        self._rated = [result for result in results if result.is_rated]
        self._opponents = {each.id: each.rating_in(slug) for each in OPPONENTS.values()}

    @cached_property
    def _steps(self) -> list[Step]:
        return steps_through(
            [Match(each.at, self._rating_of_rival(each), _SCORES[each.outcome]) for each in self._rated]
        )

    def _rating_of_rival(self, result: MatchResult) -> int:
        """The roster's. The match's own figure serves only for an opponent that is no longer there."""
        if result.opponent in self._opponents:
            return self._opponents[result.opponent]
        ratings = self._opponents.values()
        return min(max(result.opponent_rating or 0, min(ratings)), max(ratings))

    @cached_property
    def history(self) -> list[int]:
        """The rating after each match that counted."""
        return [step.rating for step in self._steps[1:]]

    @property
    def rating(self) -> int | None:
        return self._rating_after(len(self._rated))

    @property
    def latest_at(self) -> int:
        """When the latest match that counted began."""
        return self._rated[-1].at if self._rated else 0

    @property
    def is_settled(self) -> bool:
        return len(self._rated) >= SETTLED_AFTER

    @property
    def earlier_rating(self) -> int | None:
        """What to hold the rating against: that of ten matches ago, or the first that was settled."""
        settled = self.history[SETTLED_AFTER - 1 : -1]
        return settled[-_MATCHES_COMPARED:][0] if settled else None

    @property
    def next_opponent(self) -> Opponent:
        return OPPONENTS[suggested_opponent(self._steps[-1], self._opponents)]

    @cached_property
    def wins(self) -> list[MatchResult]:
        return [result for result in self._rated if result.outcome == "won"]

    @property
    def beaten(self) -> set[str]:
        return {result.opponent for result in self.wins}

    def change_by(self, uuid: str) -> Change | None:
        """None unless that run has a result here."""
        rated = 0
        for result in self._results:
            if result.uuid == uuid:
                after = self._rating_after(rated + result.is_rated)
                return Change(self._rating_after(rated), after, result.is_rated)
            rated += result.is_rated
        return None

    def _rating_after(self, matches: int) -> int | None:
        return self._steps[matches].rating if matches else None


def standings_of(player_id: int | None, slug: str | None = None) -> dict[str, Standing]:
    """For each edition in which the player has met an opponent, or only for that one."""
    by_edition = defaultdict(list)
    for result in results_of(player_id, slug) if player_id else ():
        if result.rival_kind == "computer":
            by_edition[result.slug].append(result)
    return {each: Standing(each, results) for each, results in by_edition.items()}


def standing_in(player_id: int | None, slug: str) -> Standing:
    return standings_of(player_id, slug).get(slug) or Standing(slug)
