"""A rating has no rows of its own, so whatever keeps, moves or deletes the matches does the same to it."""

from game.store.kinds import Feature


class Rating(Feature):
    urls = "game.skill.rating.urls"
