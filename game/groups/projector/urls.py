from django.urls import path

from game.groups.projector import views

urlpatterns = [
    path("groups/<slug:token>/projector/", views.code_page, name="projector-code"),
    path("projector/", views.home, name="projector"),
    path("projector/rooms/<slug:token>/", views.room_screen, name="projector-room"),
    path("projector/sets/<int:number>/", views.puzzle, name="projector-set"),
    path("projector/sets/<int:number>/<int:place>/", views.puzzle, name="projector-puzzle"),
    path("projector/sets/<int:number>/<int:place>/board/", views.board),
]
