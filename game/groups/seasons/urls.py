from django.urls import path

from game.groups.seasons import views

urlpatterns = [
    path("groups/<slug:token>/seasons/", views.seasons, name="seasons"),
    path("groups/<slug:token>/seasons/<slug:month>/", views.season, name="season"),
]
