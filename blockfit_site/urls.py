from importlib import import_module

from django.urls import URLPattern, URLResolver, path, re_path

from game.consumers.play import PlayConsumer
from game.consumers.site import NoSuchSocket
from game.store.kinds import offered_features
from game.views import api, monitoring, offline, panels, play

urlpatterns: list[URLPattern | URLResolver] = [
    path("", play.current_run, name="home"),
    path("play/", play.ordinary_run, name="ordinary-run"),
    path("play/<slug:edition>/", play.edition_run, name="play"),
    path("runs/<uuid:run>/", play.chosen_run, name="run"),
    path("games/", panels.games, name="games"),
    path("runs/", panels.runs, name="runs"),
    path("help/", panels.how_to_play, name="help"),
    path("settings/", panels.settings, name="settings"),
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

for module in (import_module(feature.urls) for feature in offered_features() if feature.urls):
    urlpatterns += module.urlpatterns
    websocket_urlpatterns += getattr(module, "websocket_urlpatterns", [])
websocket_urlpatterns.append(re_path("", NoSuchSocket.as_asgi()))

handler404 = "game.views.errors.not_found"
handler500 = "game.views.errors.server_error"
