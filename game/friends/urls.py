from django.urls import path

from game.friends import member_views, views

urlpatterns = [
    path("together/", views.overview, name="together"),
    path("together/news/", views.news_status, name="news-status"),
    path("together/seen/", views.mark_seen, name="news-seen"),
    path("groups/<slug:token>/members/<int:number>/", member_views.member, name="member"),
    path("groups/<slug:token>/members/<int:number>/<slug:day>/", member_views.replay, name="member-replay"),
]
