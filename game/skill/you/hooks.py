from game.store.kinds import Feature


class You(Feature):
    urls = "game.skill.you.urls"
