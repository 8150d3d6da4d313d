"""What the daily's pages show."""

from typing import Any

from django.template.defaultfilters import date as formatted_date
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import models
from game.live.topics import run_topic
from game.pages.template_tags import figure
from game.store.editions import edition_at, offered_editions
from game.store.players import PlayerRef
from game.together.daily import service
from game.together.feeds.updates import Feed, Update
from game.together.names import name_of
from game.together.ranking import place_among, ranked

ENTRIES_SHOWN = 50


class _RankingFeed(Feed):
    name = "daily"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        is_id = subject.isdecimal() and len(subject) < 19
        daily = models.Daily.objects.filter(pk=int(subject)).first() if is_id else None
        if daily is None:
            return Update({}, is_last=True)
        best, own = list(service.entries_of(daily)[:ENTRIES_SHOWN]), service.attempt_at(daily, viewer)
        rows = ranked(best)
        if own and own.posted and own not in best:
            rows.append((place_among(service.entries_of(daily), own.score), own))
        entries = render_to_string("daily/entries.html", {"rows": rows, "own": own})
        topics = {service.ranking_topic(daily)}
        if viewer and own and not own.ended:
            topics.add(run_topic(viewer.key, own.run.uuid))
        # The rest of the page is not live, so it is loaded again when one of these changes.
        facts = (own.run.started, own.ended, own.posted, own.removed) if own else (False,) * 4
        page = "".join(str(int(bool(fact))) for fact in facts)
        return Update({"entries": entries}, {"page": page}, topics)


ranking_feed = _RankingFeed()


def todays_deals(player: PlayerRef | None) -> dict[str, Any]:
    today = service.today()
    attempts = models.Attempt.objects.filter(player_id=player.id if player else 0, daily__day=today)
    by_slug = {attempt.daily.slug: attempt for attempt in attempts.select_related("daily", "run")}
    return {
        "today": today,
        "dailies": [(edition.rules, by_slug.get(edition.id)) for edition in offered_editions()],
        "in_a_row": service.days_in_a_row(player, today),
    }


def ranking(daily: models.Daily, player: PlayerRef | None, play_address: str) -> dict[str, Any]:
    attempt, title = service.attempt_at(daily, player), edition_at(daily.edition_id).rules.title
    in_a_row = service.days_in_a_row(player, daily.day)
    return ranking_feed.first_update(str(daily.pk), player) | {
        "title": _("Daily %(game)s") % {"game": title},
        "daily": daily,
        "is_today": daily.day == service.today(),
        "attempt": attempt,
        "result": _result_text(title, attempt, in_a_row, play_address) if attempt and attempt.ended else "",
        "in_a_row": in_a_row,
        "earlier": service.days_before(daily.slug, daily.day, player),
        "name": name_of(player),
    }


def _result_text(title: str, attempt: models.Attempt, in_a_row: int, address: str) -> str:
    day = formatted_date(attempt.daily.day, "j M Y")
    pieces = (
        ngettext("%(count)s piece", "%(count)s pieces", attempt.placements)
        if attempt.is_clean
        else ngettext(
            "%(count)s piece (with help or practice)",
            "%(count)s pieces (with help or practice)",
            attempt.placements,
        )
    )
    counts = [
        (ngettext("%(count)s point", "%(count)s points", attempt.score), attempt.score),
        (ngettext("%(count)s line", "%(count)s lines", attempt.lines), attempt.lines),
        (pieces, attempt.placements),
    ]
    if in_a_row > 1:
        counts.append((ngettext("%(count)s day in a row", "%(count)s days in a row", in_a_row), in_a_row))
    heading = _("Block Fit daily %(game)s, %(day)s") % {"game": title, "day": day}
    figures = ", ".join(text % {"count": figure(count)} for text, count in counts)
    return "\n".join((heading, figures, address))
