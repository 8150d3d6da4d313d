from django.urls import path

from game.store.kinds import offered_features
from game.together.feeds.consumer import FeedConsumer
from game.together.feeds.views import poll

FEEDS = {feed.name: feed for feature in offered_features() for feed in feature.feeds}

urlpatterns = [path("feed/<slug:kind>/<slug:subject>/", poll, {"feeds": FEEDS}, name="feed")]
websocket_urlpatterns = [
    path("ws/feed/<slug:kind>/<slug:subject>/", FeedConsumer.as_asgi(), {"feeds": FEEDS})
]
