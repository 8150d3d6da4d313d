from django.urls import path

from game.together import views

urlpatterns = [path("together/", views.overview, name="together")]
