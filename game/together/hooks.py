from django.utils.translation import gettext_lazy as _

from game.store.kinds import Feature, Section

_ROUTES = ("together", "race", "new-room", "join", "your-races", "your-links", "share", "challenge", "watch")


class Friends(Feature):
    urls = "game.together.urls"
    sections = (Section(_("Friends"), "together", _ROUTES, is_panel=True),)
    needs_together = True
