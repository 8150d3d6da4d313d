"""A match as a run's row keeps it."""

from functools import lru_cache

import msgspec
from django.db.models import Q

from game.rules.edition import Edition
from game.rules.match import Match, checked_rival_score

MATCH_KIND = "match"
IS_MATCH = Q(kind=MATCH_KIND)


class StoredMatch(Match, frozen=True, gc=False):
    rival_score: int
    """After all the rival's moves, as replayed here."""

    @property
    def as_sent(self) -> Match:
        return Match(self.hands, self.rival)


def match_columns(edition: Edition, seed: int, match: Match) -> dict[str, str]:
    """The columns `kind` and `match`. It replays the rival's side, and raises FaultyMatch."""
    stored = StoredMatch(match.hands, match.rival, checked_rival_score(edition, seed, match))
    return {"kind": MATCH_KIND, "match": msgspec.json.encode(stored).decode()}


@lru_cache(maxsize=1024)
def read_match(stored: str) -> StoredMatch:
    """Raises msgspec.DecodeError."""
    return msgspec.json.decode(stored, type=StoredMatch)


def hands_in(stored: str) -> int:
    """0 for a run that is no match."""
    return read_match(stored).hands if stored else 0
