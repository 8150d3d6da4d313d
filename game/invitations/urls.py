from django.urls import path

from game.invitations.views import entering, managing

urlpatterns = [
    path("invitation/", entering.typed, name="typed-invitation"),
    path("invitation/<slug:code>/", entering.invitation, name="invitation"),
    path("owner/invitations/", managing.create, name="owner-new-invitation"),
    path("owner/invitations/<int:number>/", managing.show, name="owner-invitation"),
    path("owner/invitations/<int:number>/off/", managing.withdraw, name="owner-withdraw-invitation"),
]
