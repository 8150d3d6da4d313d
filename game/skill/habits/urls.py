from django.urls import path

from game.skill.habits import views

urlpatterns = [
    path("reports/", views.take_report, name="reports"),
    path("reports/next/", views.next_game, name="next-report"),
    path("habits/cards/", views.cards, name="habit-cards"),
    path("habits/<slug:habit>/<str:puzzle>/", views.habit_puzzle, name="habit-puzzle"),
]
