from django.urls import path

from game.skill.you import views

urlpatterns = [
    path("you/", views.you, name="you"),
    path("statistics/", views.you, {"opened": "statistics"}, name="statistics"),
    path("stars/", views.you, {"opened": "stars"}, name="stars"),
]
