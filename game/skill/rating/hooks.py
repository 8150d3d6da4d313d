"""A rating has no rows of its own, so whatever keeps, moves or deletes the matches does the same to it."""

from typing import Any

from django.dispatch import receiver

from game.skill.rating.standing import standing_in
from game.store.kinds import Feature
from game.together.race.store.computers import opponent_wanted


@receiver(opponent_wanted)
def _suggest_for_a_race(player_id: int | None, slug: str, **_sent: Any) -> str:
    return standing_in(player_id, slug).next_opponent.id


class Rating(Feature):
    urls = "game.skill.rating.urls"
