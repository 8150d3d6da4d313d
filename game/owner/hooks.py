from game.store.kinds import Feature


class Owner(Feature):
    urls = "game.owner.urls"
    open_routes = ("owner", "owner-link")
