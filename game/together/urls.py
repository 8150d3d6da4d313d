"""BLOCKFIT_TOGETHER=off leaves all of these out of the site."""

from django.urls import URLPattern, URLResolver, include, path

from game.together import views
from game.together.daily.pages import ranking_feed
from game.together.feeds.consumer import FeedConsumer
from game.together.feeds.views import poll
from game.together.race.pages.feed import race_feed, rivals_feed, screen_feed
from game.together.share.pages import watch_feed, watchers_feed

FEEDS = {
    feed.name: feed for feed in (ranking_feed, race_feed, rivals_feed, screen_feed, watch_feed, watchers_feed)
}

urlpatterns: list[URLPattern | URLResolver] = [
    path("together/", views.overview, name="together"),
    path("", include("game.together.daily.urls")),
    path("", include("game.together.race.urls")),
    path("", include("game.together.share.urls")),
    path("feed/<slug:kind>/<slug:subject>/", poll, {"feeds": FEEDS}, name="feed"),
]

websocket_urlpatterns = [
    path("ws/feed/<slug:kind>/<slug:subject>/", FeedConsumer.as_asgi(), {"feeds": FEEDS}),
]
