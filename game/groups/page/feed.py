"""The live parts of a group's page. To anyone but a member, the feed is like that of no group at all."""

import hashlib
from typing import NamedTuple

from django.template.loader import render_to_string

from game import clock, models
from game.groups.roster.locks import memberships_topic
from game.groups.seasons.overview import Overview, overviews
from game.groups.seasons.tables import split
from game.groups.sections import GroupSection, OnGroupPage, Slot
from game.players.membership import member_at, present_members
from game.store.kinds import offered_features
from game.store.players import PlayerRef
from game.together.daily import deals
from game.together.feeds.updates import Feed, Update

_ROWS_IN_SIGHT = 7


class Drawn(NamedTuple):
    overview: Overview
    sections: list[GroupSection]
    is_alone: bool
    update: Update


def page_parts() -> list[OnGroupPage]:
    return [feature for feature in offered_features() if isinstance(feature, OnGroupPage)]


def draw(viewer: models.Member) -> Drawn:
    (overview,), group = overviews([viewer]), viewer.group
    sections = [section for part in page_parts() for section in part.group_sections(viewer)]
    is_alone = not present_members(group.pk).exclude(pk=viewer.pk).exists()
    today, month = overview.today, overview.month
    (rows, more_rows), (lines, more_lines) = (
        split(today.rows, _ROWS_IN_SIGHT),
        split(month.lines, _ROWS_IN_SIGHT),
    )
    # One primary action at a time.
    is_quiet = is_alone or any(section.slot is Slot.TOP for section in sections)
    context = {"overview": overview, "is_quiet": is_quiet, "rows": today.draw(rows)}
    parts: dict[str, str] = {
        "today": render_to_string("group/today.html", context),
        "others": today.draw(more_rows),
        "month": render_to_string(
            "group/month.html", context | {"lines": lines, "has_more": bool(more_lines)}
        ),
    }
    # The rest of the page is not live, so it is loaded again when one of these changes.
    facts = (group.title, group.invitation, group.hides_table, viewer.is_leader, is_alone, bool(more_rows))
    stamps = [(section.template, section.stamp) for section in sections]
    page = hashlib.sha256(repr((facts, stamps, today.day)).encode()).hexdigest()[:12]
    topics = overview.topics | {memberships_topic(viewer.player_id or 0)}
    update = Update(parts, {"page": page}, topics, clock.now() + deals.ms_until_day_ends(today.day))
    return Drawn(overview, sections, is_alone, update)


class _GroupFeed(Feed):
    name = "group"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        member = member_at(subject, viewer)
        return draw(member).update if member else Update({}, is_last=True)


group_feed = _GroupFeed()
