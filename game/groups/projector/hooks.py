"""What the core and a group's page ask of the projector."""

from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.groups.projector.feeds import choices_feed, room_feed
from game.groups.roster.parts import GroupPart
from game.groups.sections import OnGroupPage
from game.store.kinds import Link


class Projector(GroupPart, OnGroupPage):
    urls = "game.groups.projector.urls"
    feeds = (choices_feed, room_feed)

    def group_links(self, viewer: models.Member) -> list[Link]:
        is_offered = viewer.is_leader and viewer.group.is_class
        address = reverse("projector-code", args=[viewer.group.token])
        return [Link(_("Projector"), address)] if is_offered else []
