from django.urls import path

from game.data.views import deletion, device_links, keys, panel, transfers

urlpatterns = [
    path("data/", panel.overview, name="data"),
    path("data/key/", keys.new_key, name="new-key"),
    path("data/key/kept/", keys.kept, name="key-kept"),
    path("data/key/off/", keys.turn_off, name="key-off"),
    path("data/key/offer/", keys.offer_state, name="key-offer"),
    path("data/link/", panel.new_link, name="new-link"),
    path("data/link/<slug:handle>/", panel.link_state, name="link-state"),
    path("data/unlink/", panel.unlink, name="unlink"),
    path("data/export/", transfers.export_file, name="export"),
    path("data/import/", transfers.import_file, name="import"),
    path("data/import/progress/", transfers.import_progress, name="import-progress"),
    path("data/delete/", deletion.delete, name="delete"),
    path("data/afresh/", deletion.erase, name="erase"),
    path("data/afresh/state/", deletion.state),
    path("recover/", keys.recover, name="recover"),
    path("link/", device_links.typed_code, name="typed-code"),
    path("link/<slug:code>/", device_links.link, name="link"),
]
