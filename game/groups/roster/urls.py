from django.urls import path

from game.groups.roster.views import entering, settings

urlpatterns = [
    path("groups/", entering.new_group, name="groups"),
    path("groups/<slug:token>/settings/", settings.settings, name="group-settings"),
    path("groups/<slug:token>/settings/<int:number>/", settings.member, name="group-manage"),
    path("join-group/<slug:token>/", entering.invitation, name="join-group"),
]
