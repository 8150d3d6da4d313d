from django.urls import path

from game.groups.challenges import views

urlpatterns = [
    path("groups/<slug:token>/challenges/", views.challenge, name="duels"),
    path("groups/<slug:token>/challenges/<slug:code>/", views.play, name="duel"),
    path("groups/<slug:token>/challenges/<slug:code>/decline/", views.decline, name="duel-decline"),
    path("groups/<slug:token>/challenges/<slug:code>/rematch/", views.rematch, name="duel-rematch"),
]
