from game.store.kinds import Feature


class Study(Feature):
    urls = "game.study.urls"
