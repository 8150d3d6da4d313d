from django.urls import path

from game.puzzles import views

urlpatterns = [
    path("puzzles/", views.journey_map, name="puzzles"),
    path("puzzles/endless/", views.endless, name="endless"),
    path("puzzles/endless/standing/", views.endless_standing),
    path("puzzles/own/", views.change_own_list, name="own-puzzles"),
    path("puzzles/shared/", views.shared_puzzle),
    path("puzzles/shared/<str:code>/", views.shared_puzzle, name="shared-puzzle"),
    path("puzzles/shared/<str:code>/board.png", views.picture, name="puzzle-picture"),
    path("puzzles/<slug:puzzle_id>/", views.journey_puzzle, name="puzzle"),
    path("offline/puzzles/", views.offline_map, name="offline-puzzles"),
    path("offline/puzzle/", views.offline_game, name="offline-puzzle"),
]
