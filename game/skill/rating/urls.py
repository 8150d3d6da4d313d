from django.urls import path

from game.skill.rating import views

urlpatterns = [path("runs/<uuid:run>/rating/", views.match_rating, name="match-rating")]
