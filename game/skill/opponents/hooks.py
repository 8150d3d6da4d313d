from game.store.kinds import Feature


class Opponents(Feature):
    urls = "game.skill.opponents.urls"
    offline_panels = ("opponents",)
