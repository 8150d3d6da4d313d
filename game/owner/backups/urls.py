from django.urls import path

from game.owner.backups import views

urlpatterns = [
    path("owner/backups/", views.backups, name="owner-backups"),
    path("owner/backups/now/", views.make_now, name="owner-backups-now"),
    path("owner/backups/off/", views.turn_off, name="owner-backups-off"),
    path("owner/backups/on/", views.turn_on, name="owner-backups-on"),
    path("owner/backups/folder/", views.folder, name="owner-backups-folder"),
    path("owner/backups/download/<str:name>/", views.download_one, name="owner-backups-download"),
]
