from django.urls import path

from game.views.together import daily, feeds, overview, race, share, watch

urlpatterns = [
    path("together/", overview.overview, name="together"),
    path("daily/<slug:edition>/", daily.play, name="daily"),
    path("daily/<slug:edition>/board/", daily.board, name="daily-board"),
    path("runs/<uuid:run>/share/", share.share, name="share"),
    path("challenge/<slug:token>/", share.challenge, name="challenge"),
    path("challenge/<slug:token>/board.png", watch.picture, {"kind": "challenge"}, name="challenge-picture"),
    path("watch/<slug:token>/", watch.watch, name="watch"),
    path("watch/<slug:token>/moves/", watch.moves),
    path("watch/<slug:token>/board.png", watch.picture, {"kind": "watch"}, name="watch-picture"),
    path("races/", race.create, name="new-race"),
    path("race/<slug:token>/", race.page, name="race"),
    path("feed/<slug:kind>/<slug:subject>/", feeds.poll, name="feed"),
]
