from django.urls import path, re_path

from game import consumers
from game.views import api, guide, history, play, review

urlpatterns = [
    path("", play.current_run, name="home"),
    path("play/<slug:edition>/", play.edition_run, name="play"),
    path("runs/<uuid:run>/", play.chosen_run, name="run"),
    path("runs/<uuid:run>/review/", review.review, name="review"),
    path("games/", guide.games, name="games"),
    path("runs/", history.runs, name="runs"),
    path("statistics/", history.statistics, name="statistics"),
    path("stars/", guide.stars, name="stars"),
    path("help/", guide.how_to_play, name="help"),
    path("settings/", guide.settings, name="settings"),
    path("api/play/", api.play, name="api"),
]

websocket_urlpatterns = [
    path("ws/play/", consumers.PlayConsumer.as_asgi()),
    re_path("", consumers.NoSuchSocket.as_asgi()),
]

handler404 = "game.views.errors.not_found"
handler500 = "game.views.errors.server_error"
