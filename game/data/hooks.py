from game.store.kinds import Feature


class YourData(Feature):
    urls = "game.data.urls"
