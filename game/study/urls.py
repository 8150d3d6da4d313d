from django.urls import path

from game.study import views

urlpatterns = [
    path("study/", views.study, name="study"),
    path("study/under-way/", views.under_way),
]
