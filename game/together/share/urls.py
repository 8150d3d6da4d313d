from django.urls import path

from game.together.share import views

urlpatterns = [
    path("your-links/", views.your_links, name="your-links"),
    path("runs/<uuid:run>/share/", views.share, name="share"),
    path("runs/<uuid:run>/challenge/", views.make_challenge),
    path("challenge/<slug:token>/", views.challenge, name="challenge"),
    path("challenge/<slug:token>/board.png", views.picture, {"kind": "challenge"}, name="challenge-picture"),
    path("challenge/<slug:token>/take/", views.take_challenge, name="take-challenge"),
    path("challenge/<slug:token>/answer/", views.answer_challenge, name="answer-challenge"),
    path("watch/<slug:token>/", views.watch, name="watch"),
    path("watch/<slug:token>/moves/", views.moves),
    path("watch/<slug:token>/board.png", views.picture, {"kind": "watch"}, name="watch-picture"),
]
