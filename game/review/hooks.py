from uuid import UUID

from game.store.kinds import Feature, StandIn


class Review(Feature):
    urls = "game.review.urls"
    stand_ins = (StandIn(r"runs/[\w-]+/review/", "review", (UUID(int=0),)),)
