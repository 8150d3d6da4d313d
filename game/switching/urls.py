from django.urls import path

from game.switching import views

urlpatterns = [path("players/", views.players, name="players")]
