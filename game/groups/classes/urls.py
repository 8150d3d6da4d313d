from django.urls import path

from game.groups.classes import views

_TERM = "groups/<slug:token>/terms/<int:number>/"

urlpatterns = [
    path("groups/<slug:token>/rooms/", views.rooms, name="group-rooms"),
    path(_TERM, views.term_page, name="term"),
    path(f"{_TERM}results.csv", views.download, {"suffix": "csv"}, name="term-results"),
    path(f"{_TERM}results.xlsx", views.download, {"suffix": "xlsx"}, name="term-workbook"),
]
