from django.urls import path

from game.groups.page import views

urlpatterns = [path("groups/<slug:token>/", views.group_page, name="group")]
