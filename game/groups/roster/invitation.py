"""A group's invitation, for the pages that show it."""

import string

from django.http import HttpRequest
from django.urls import reverse

from game import models
from game.store.site.shown_codes import code_from
from game.views.addresses import full_address


def invitation_address(request: HttpRequest, member: models.Member) -> str:
    """Any member may invite, but only its leader invites to a class. It is empty for the others."""
    if member.group.is_class and not member.is_leader:
        return ""
    token = code_from(member.group.invitation, string.ascii_letters + string.digits, 22)
    return full_address(request, reverse("join-group", args=[token]))
