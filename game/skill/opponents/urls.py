from django.urls import path

from game.skill.opponents import views

urlpatterns = [path("opponents/", views.opponents, name="opponents")]
