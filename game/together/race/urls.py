from django.urls import path

from game.together.race.views import history, joining, results_file, room

urlpatterns = [
    path("races/", room.create, name="new-race"),
    path("races/new/", room.new_room, name="new-room"),
    path("race/<slug:token>/", room.page, name="race"),
    path("race/<slug:token>/screen/", room.screen, name="race-screen"),
    path("race/<slug:token>/results.csv", results_file.download, name="race-results"),
    path("race/<slug:token>/results.xlsx", results_file.download, {"suffix": "xlsx"}, name="race-workbook"),
    path("join/", joining.page, name="join"),
    path("join/<str:code>/", joining.page, name="join-code"),
    path("your-races/", history.page, name="your-races"),
]
