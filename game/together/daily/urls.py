from django.urls import path

from game.together.daily import views

urlpatterns = [
    path("daily/", views.ranking, name="featured-daily"),
    path("daily/status.json", views.status, name="featured-daily-status"),
    path("daily/<slug:edition>/", views.play, name="daily"),
    path("daily/<slug:edition>/board/", views.ranking, name="daily-board"),
    path("daily/<slug:edition>/summary/", views.summary, name="daily-summary"),
    path("daily/<slug:edition>/status/", views.status, name="daily-status"),
]
