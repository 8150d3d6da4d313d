from django.urls import path

from game.groups.assignments import views

_SETS = "groups/<slug:token>/sets/"
_SET = f"{_SETS}<int:number>/"

urlpatterns = [
    path(_SETS, views.all_sets, name="group-sets"),
    path(f"{_SETS}new/", views.new_set, name="new-set"),
    path(_SET, views.one_set, name="set"),
    path(f"{_SET}delete/", views.delete_set, name="set-delete"),
    path(f"{_SET}round/", views.latest_round, name="set-round"),
    path(f"{_SET}next/", views.next_puzzle, name="set-next"),
    path(f"{_SET}<int:place>/", views.play, name="set-puzzle"),
    path(f"{_SET}<int:place>/screen/", views.projector, name="set-screen"),
    path(f"{_SET}<int:place>/screen/board/", views.board),
]
