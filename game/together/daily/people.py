"""A player's own people at a daily game. They come from a feature above this one."""

from collections.abc import Callable
from typing import NamedTuple

from game import models
from game.store.kinds import offered_features


class People(NamedTuple):
    standing: str
    """For the ending, in few words. Empty unless the player's try counts among them."""
    draw: Callable[[], str]
    """Gives the HTML for the daily's page."""
    topics: set[str]


class KnowsPeople:
    """For a `Feature` to inherit from."""

    def people_on(self, daily: models.Daily, player_id: int) -> People | None:
        return None

    def people_address(self, daily: models.Daily, player_id: int) -> str:
        """Where the ending leads, in place of asking to post the score."""
        return ""


def people_on(daily: models.Daily, player_id: int) -> People | None:
    return next(filter(None, (each.people_on(daily, player_id) for each in _sources())), None)


def people_address(daily: models.Daily, player_id: int) -> str:
    return next(filter(None, (each.people_address(daily, player_id) for each in _sources())), "")


def _sources() -> list[KnowsPeople]:
    return [feature for feature in offered_features() if isinstance(feature, KnowsPeople)]
