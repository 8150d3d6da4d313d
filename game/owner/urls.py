from django.urls import path

from game.owner.views import access, groups, overview, players, words

urlpatterns = [
    path("owner/", overview.overview, name="owner"),
    path("owner/record/", overview.record, name="owner-record"),
    path("owner/link/<str:token>/", access.link, name="owner-link"),
    path("owner/end/", access.end, name="owner-end"),
    path("owner/words/", words.words, name="owner-words"),
    path("owner/words/add/", words.add, name="owner-add-word"),
    path("owner/words/remove/", words.remove, name="owner-remove-word"),
    path("owner/groups/", groups.listing, name="owner-groups"),
    path("owner/groups/<int:number>/", groups.group, name="owner-group"),
    path("owner/groups/<int:number>/remove-name/", groups.remove_title, name="owner-remove-title"),
    path("owner/groups/<int:number>/leader/<int:member>/", groups.give_leader, name="owner-give-leader"),
    path("owner/groups/<int:number>/end/", groups.end, name="owner-end-group"),
    path("owner/players/", players.search, name="owner-players"),
    path("owner/players/<int:number>/", players.player, name="owner-player"),
    path("owner/players/<int:number>/remove-name/", players.remove_name, name="owner-remove-name"),
    path("owner/players/<int:number>/entries/<int:entry>/", players.remove_entry, name="owner-remove-entry"),
    path("owner/players/<int:number>/bar/", players.bar, name="owner-bar"),
    path("owner/players/<int:number>/lift-bar/", players.lift_bar, name="owner-lift-bar"),
    path("owner/players/<int:number>/delete/", players.delete, name="owner-delete"),
    path("owner/players/<int:number>/same-as/", players.choose_other, name="owner-same-as"),
    path("owner/players/<int:number>/same-as/<int:other>/", players.join, name="owner-join"),
    path("owner/players/<int:number>/lost-device/", players.lost_device, name="owner-lost-device"),
]
