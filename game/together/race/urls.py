from django.urls import path

from game.together.race import views

urlpatterns = [
    path("races/", views.create, name="new-race"),
    path("race/<slug:token>/", views.page, name="race"),
]
