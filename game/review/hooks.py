from game.store.kinds import Feature


class Review(Feature):
    urls = "game.review.urls"
