from django.urls import path

from game.matches import views

urlpatterns = [
    path("match/", views.against_computer, name="match"),
    path("runs/<uuid:run>/match/", views.against_own_game, name="own-match"),
]
