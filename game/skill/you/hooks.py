from game.store.kinds import Feature


class You(Feature):
    urls = "game.skill.you.urls"
    offline_panels = ("you", "stars")
    online_panels = ("statistics",)
