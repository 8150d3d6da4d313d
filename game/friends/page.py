"""The live parts of Friends: what waits for an answer, the player's groups, and their news."""

from collections.abc import Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from game import clock
from game.formats import time_away
from game.friends.news import recent_news
from game.groups.roster.locks import memberships_topic
from game.groups.seasons.overview import overviews
from game.players.membership import memberships_of
from game.store.news import MOST_NEWS, NewsItem, news_topic
from game.store.players import PlayerRef
from game.together.feeds.updates import Feed, Update

# With more groups than this, all but the first are a row each.
_MOST_CARDS = 2
_MOST_WAITING = 3
_POLL_MS = 5000
# The rest of the news is folded away.
_LEAST_SHOWN, _MOST_SHOWN = 2, 4


class Line(NamedTuple):
    item: NewsItem
    is_new: bool
    group: str
    """Its title, for someone who is in several."""

    @property
    def when(self) -> str:
        age = clock.now() - self.item.at
        return _("Just now") if age < clock.MINUTE else time_away(-age)


class _FriendsFeed(Feed):
    """Its subject is when the viewer had last looked, so what is new stays marked while the page is open."""

    name = "friends"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        if viewer is None or not (subject.isdecimal() and len(subject) < 16):
            return Update({}, is_last=True)
        seen, places = int(subject), list(memberships_of(viewer))
        items, groups = recent_news(viewer, places, seen), overviews(places)
        titles = {place.group_id: place.group.title for place in places} if len(places) > 1 else {}
        lines = [Line(item, item.at > seen, titles.get(item.group_id or 0, "")) for item in items]
        waiting, news, folded = _arranged(lines)
        parts = {
            "waiting": render_to_string("friends/waiting.html", {"lines": waiting}),
            "first_group": render_to_string("friends/groups.html", {"groups": groups[:1]}),
            "news": render_to_string("friends/news.html", {"lines": news}),
            "more_news": render_to_string("friends/news.html", {"lines": folded}),
            "other_groups": render_to_string(
                "friends/groups.html", {"groups": groups[1:], "as_rows": len(groups) > _MOST_CARDS}
            ),
        }
        data = {
            "latest": items[0].at if items else 0,
            "hasNew": any(line.is_new for line in news + folded),
            "groups": len(groups),
            "pollAfter": _POLL_MS,
        }
        return Update(
            {name: html.strip() for name, html in parts.items()},
            data,
            {news_topic(viewer.id), memberships_topic(viewer.id)}.union(*(group.topics for group in groups)),
            min((item.until for item in items if item.until), default=0),
        )


def _arranged(lines: Sequence[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """Those that wait for an answer, the most urgent first; the news; and what is folded away."""
    waiting = sorted((line for line in lines if line.item.answer), key=lambda line: not line.item.until)
    news = waiting[_MOST_WAITING:] + [line for line in lines if not line.item.answer][:MOST_NEWS]
    shown = min(max(sum(line.is_new for line in news), _LEAST_SHOWN), _MOST_SHOWN)
    return waiting[:_MOST_WAITING], news[:shown], news[shown:]


friends_feed = _FriendsFeed()
