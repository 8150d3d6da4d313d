from django.urls import path

from game.owner.views import access, overview

urlpatterns = [
    path("owner/", overview.overview, name="owner"),
    path("owner/link/<str:token>/", access.link, name="owner-link"),
]
