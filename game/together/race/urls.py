from django.urls import path

from game.together.race import history, joining, results_file, views

urlpatterns = [
    path("races/", views.create, name="new-race"),
    path("races/new/", views.new_room, name="new-room"),
    path("race/<slug:token>/", views.page, name="race"),
    path("race/<slug:token>/screen/", views.screen, name="race-screen"),
    path("race/<slug:token>/results.csv", results_file.download, name="race-results"),
    path("race/<slug:token>/results.xlsx", results_file.download, {"suffix": "xlsx"}, name="race-workbook"),
    path("join/", joining.page, name="join"),
    path("join/<str:code>/", joining.page, name="join-code"),
    path("your-races/", history.page, name="your-races"),
]
