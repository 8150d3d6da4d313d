from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path, re_path

from game.consumers.feed import FeedConsumer
from game.consumers.play import PlayConsumer
from game.consumers.site import NoSuchSocket
from game.views import api, data, guide, history, monitoring, offline, play, review

urlpatterns: list[URLPattern | URLResolver] = [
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
    path("data/", data.overview, name="data"),
    path("data/link/", data.new_link, name="new-link"),
    path("data/unlink/", data.unlink, name="unlink"),
    path("data/export/", data.export_file, name="export"),
    path("data/import/", data.import_file, name="import"),
    path("data/delete/", data.delete, name="delete"),
    path("data/afresh/", data.afresh, name="afresh"),
    path("link/<slug:code>/", data.link, name="link"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker),
    path("offline/game/", offline.game_shell, name="offline-game"),
    path("offline/", offline.other_shell, name="offline-other"),
    path("metrics", monitoring.report),
    path("ws/play/", api.not_upgraded),
    path("api/play/", api.play, name="api"),
]

websocket_urlpatterns = [
    path("ws/play/", PlayConsumer.as_asgi()),
]

if settings.TOGETHER:
    urlpatterns.append(path("", include("game.views.together.urls")))
    websocket_urlpatterns.append(path("ws/feed/<slug:kind>/<slug:subject>/", FeedConsumer.as_asgi()))
websocket_urlpatterns.append(re_path("", NoSuchSocket.as_asgi()))

handler404 = "game.views.errors.not_found"
handler500 = "game.views.errors.server_error"
