"""Places by score. Equal scores share a place, and the next place skips as many: 1, 1, 3."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from django.db.models import QuerySet


class _HasScore(Protocol):
    @property
    def score(self) -> Any: ...


Scored = TypeVar("Scored", bound=_HasScore)


def ranked(entrants: Iterable[Scored]) -> list[tuple[int, Scored]]:
    """Each with their place, the best first. Equal scores keep the order that they came in."""
    ordered = sorted(entrants, key=lambda entrant: -entrant.score)
    places: dict[int, int] = {}
    return [
        (places.setdefault(entrant.score, place), entrant) for place, entrant in enumerate(ordered, start=1)
    ]


def place_among(entrants: QuerySet[Any], score: int, by: str = "score") -> int:
    """The place that `ranked` would give, without reading the others."""
    return entrants.filter(**{f"{by}__gt": score}).count() + 1
