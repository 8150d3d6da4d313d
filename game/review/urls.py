from django.urls import path

from game.review import views

urlpatterns = [path("runs/<uuid:run>/review/", views.review, name="review")]
