from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game import clock, models
from game.groups.page.feed import draw, group_feed, page_parts
from game.groups.roster.access import members_only
from game.groups.roster.invitation import invitation_address
from game.groups.seasons import past, tallies
from game.groups.sections import Slot
from game.store.editions import find_edition
from game.store.kinds import Link


@require_safe
@members_only
def group_page(request: HttpRequest, viewer: models.Member) -> HttpResponse:
    group = viewer.group
    tallies.catch_up([group])
    drawn = draw(viewer)
    links = [link for part in page_parts() for link in part.group_links(viewer)]
    if past.finished_months(group):
        links.insert(0, Link(_("Past months"), reverse("seasons", args=[group.token])))
    # People may still be scanning the code on the leader's screen.
    is_gathering = viewer.is_leader and clock.now() - group.created < clock.HOUR
    context = {
        "title": group.title,
        "group": group,
        "viewer": viewer,
        "edition": find_edition(group.slug),
        "overview": drawn.overview,
        "is_alone": drawn.is_alone,
        "is_gathering": is_gathering,
        "leads_with_invitation": drawn.is_alone or (is_gathering and group.is_class),
        "invitation": invitation_address(request, viewer),
        "sections": {slot.value: [each for each in drawn.sections if each.slot is slot] for slot in Slot},
        "links": links,
    }
    return render(request, "group/page.html", context | group_feed.page_context(group.token, drawn.update))
