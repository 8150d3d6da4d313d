from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path, re_path

from game.consumers.play import PlayConsumer
from game.consumers.site import NoSuchSocket
from game.together import urls as together
from game.views import api, data, deletion, device_links, monitoring, offline, panels, play, transfers

urlpatterns: list[URLPattern | URLResolver] = [
    path("", play.current_run, name="home"),
    path("play/", play.ordinary_run, name="ordinary-run"),
    path("play/<slug:edition>/", play.edition_run, name="play"),
    path("runs/<uuid:run>/", play.chosen_run, name="run"),
    path("runs/<uuid:run>/review/", play.review, name="review"),
    path("games/", panels.games, name="games"),
    path("runs/", panels.runs, name="runs"),
    path("statistics/", panels.statistics, name="statistics"),
    path("stars/", panels.stars, name="stars"),
    path("help/", panels.how_to_play, name="help"),
    path("settings/", panels.settings, name="settings"),
    path("data/", data.overview, name="data"),
    path("data/link/", data.new_link, name="new-link"),
    path("data/link/<slug:handle>/", data.link_state, name="link-state"),
    path("data/unlink/", data.unlink, name="unlink"),
    path("data/export/", transfers.export_file, name="export"),
    path("data/import/", transfers.import_file, name="import"),
    path("data/import/progress/", transfers.import_progress, name="import-progress"),
    path("data/delete/", deletion.delete, name="delete"),
    path("data/afresh/", deletion.erase, name="erase"),
    path("data/afresh/state/", deletion.state),
    path("link/", device_links.typed_code, name="typed-code"),
    path("link/<slug:code>/", device_links.link, name="link"),
    path("", include("game.puzzles.urls")),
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
    urlpatterns.append(path("", include(together.urlpatterns)))
    websocket_urlpatterns += together.websocket_urlpatterns
websocket_urlpatterns.append(re_path("", NoSuchSocket.as_asgi()))

handler404 = "game.views.errors.not_found"
handler500 = "game.views.errors.server_error"
