from django.urls import path

from game.adventure import views

urlpatterns = [
    path("adventure/", views.trail_map, name="adventure"),
    path("adventure/<slug:stage_id>/", views.stage, name="stage"),
    path("offline/adventure/", views.offline_map, name="offline-adventure"),
    path("offline/stage/", views.offline_game, name="offline-stage"),
]
