from django.urls import path

from game.together.daily import views

urlpatterns = [
    path("daily/<slug:edition>/", views.play, name="daily"),
    path("daily/<slug:edition>/board/", views.ranking, name="daily-board"),
]
