from game.groups.page.feed import group_feed
from game.store.kinds import Feature


class GroupPage(Feature):
    urls = "game.groups.page.urls"
    feeds = (group_feed,)
    needs_together = True
