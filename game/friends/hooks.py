from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.friends.group_news import group_news
from game.friends.news import has_people
from game.friends.page import friends_feed
from game.friends.seen import last_seen, note_seen
from game.store.kinds import Feature, PageScript, Section
from game.store.tasks import HeldTask

_ROUTES = (
    *("together", "member", "member-replay"),
    *("groups", "group", "join-group", "group-settings", "group-manage", "season", "seasons"),
    *("group-rooms", "term", "duels", "duel", "group-sets", "new-set", "set"),
    *("race", "new-room", "join", "your-races", "your-links", "share", "challenge", "watch"),
)


class Friends(Feature):
    urls = "game.friends.urls"
    online_panels = ("together",)
    feeds = (friends_feed,)
    sections = (Section(_("Friends"), "together", _ROUTES, is_panel=True),)
    needs_together = True

    news = staticmethod(group_news)

    def page_scripts(self, token_hash: str) -> list[PageScript]:
        return [PageScript("entries/news.js", reverse("news-status"))] if has_people(token_hash) else []

    def export(self, player_id: int) -> dict[str, Any]:
        """An import leaves it out, as it says nothing of another site's news."""
        return {"news_seen": seen} if (seen := last_seen(player_id)) else {}

    def merge(self, task: HeldTask, target_id: int) -> None:
        if seen := last_seen(task.player_id):
            with task.step():
                note_seen(target_id, seen)
