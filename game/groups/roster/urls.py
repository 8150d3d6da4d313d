from django.urls import path

from game.groups.roster.views import entering

urlpatterns = [
    path("groups/", entering.new_group, name="groups"),
    path("join-group/<slug:token>/", entering.invitation, name="join-group"),
]
