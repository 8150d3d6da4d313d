"""What the daily's pages show."""

from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import models
from game.formats import figure, written_date
from game.live.topics import run_topic
from game.pages.edition_words import title_of
from game.pages.game import GamePage
from game.play.opening import proposed_session
from game.players.names import name_of
from game.rules.edition import Edition
from game.store.editions import edition_at, offered_editions
from game.store.players import PlayerRef
from game.together.daily import attempts, days, deals, people, result, service
from game.together.daily.run_ids import run_id_for
from game.together.daily.week import monday_of, week_ranking
from game.together.feeds.updates import Feed, Update
from game.together.ranking import place_among, ranked

ENTRIES_SHOWN = 50


class _RankingFeed(Feed):
    name = "daily"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        is_id = subject.isdecimal() and len(subject) < 19
        daily = models.Daily.objects.filter(pk=int(subject)).first() if is_id else None
        if daily is None:
            return Update({}, is_last=True)
        best, own = list(service.entries_of(daily)[:ENTRIES_SHOWN]), attempts.entry_at(daily, viewer)
        rows = ranked(best)
        if own and own.posted and own not in best:
            rows.append((place_among(service.entries_of(daily), own.score), own))
        entries = render_to_string("daily/entries.html", {"rows": rows, "own": own})
        week = render_to_string("daily/week.html", {"rows": week_ranking(daily, viewer), "viewer": viewer})
        parts: dict[str, str] = {"entries": entries, "week": week}
        if own and own.ended:
            parts["rank"] = escape(result.rank(daily, own))
        topics = {attempts.ranking_topic(daily)}
        if theirs := people.people_on(daily, viewer.id) if viewer else None:
            parts["people"], topics = theirs.draw(), topics | theirs.topics
        if viewer and own and not own.ended:
            topics.add(run_topic(viewer.key, own.run.uuid))
        # The rest of the page is not live, so it is loaded again when one of these changes.
        facts = (own.run.started, own.ended, own.posted, own.removed) if own else (False,) * 4
        page = "".join(str(int(bool(fact))) for fact in facts) + "+" * bool(theirs)
        return Update(parts, {"page": page}, topics)


ranking_feed = _RankingFeed()


def extras_of(daily: models.Daily, player_id: int | None = None) -> dict[str, Any]:
    slug, day = [daily.slug], {"day": str(daily.day)}
    ending = {"summary": reverse("daily-summary", args=slug, query=day), "marks": deals.marks_of(daily)}
    group = people.people_address(daily, player_id) if player_id else ""
    return {
        "address": reverse("daily", args=slug, query=day),
        "result": reverse("daily-board", args=slug, query=day),
        "daily": ending | {"group": group} if group else ending,
        "nextDaily": {
            "address": reverse("daily", args=slug),
            "in": deals.ms_until_day_ends(daily.day),
            "news": _("This is the daily game of %(day)s. There is a new one today.")
            % {"day": written_date(daily.day, "day")},
        },
    }


def first_game(daily: models.Daily, token_hash: str) -> GamePage:
    """For someone who is no player yet. Opening the run makes them one."""
    edition, run_id = edition_at(daily.edition_id), run_id_for(token_hash, daily.slug, daily.day)
    session = proposed_session(token_hash, None, edition, "standard", daily.seed, kind=attempts.KIND)
    return GamePage(session | {"run": run_id}, {"run": run_id})


def status(slug: str, player: PlayerRef | None) -> dict[str, Any]:
    """What the game page shows of today's game."""
    today = deals.today()
    todays = attempts.attempts_of(player).filter(daily__slug=slug, daily__day=today, daily__imported=False)
    is_open = not todays.filter(ended__gt=0).exists()
    in_a_row = days.days_in_a_row(_played_by(player), today)
    if not in_a_row:
        words = _("Today’s game is waiting.")
    elif is_open:
        words = ngettext(
            "%(count)s day in a row. Today’s game is waiting.",
            "%(count)s days in a row. Today’s game is waiting.",
            in_a_row,
        )
    else:
        words = ngettext(
            "%(count)s day in a row. Today’s game is done.",
            "%(count)s days in a row. Today’s game is done.",
            in_a_row,
        )
    return {
        "day": today,
        "isOpen": is_open,
        "daysInARow": in_a_row,
        "words": words % {"count": figure(in_a_row)},
        "endsIn": deals.ms_until_day_ends(today),
    }


def summary(daily: models.Daily, player: PlayerRef | None, play_address: str) -> dict[str, Any] | None:
    """The result as the game's ending shows it. None until the player's attempt has ended."""
    context = _own_day(daily, player, play_address)
    if "result" not in context:
        return None
    attempt, entry = context["attempt"], attempts.entry_at(daily, player)
    is_posted = bool(entry and entry.posted)
    rank = result.rank(daily, entry if entry and is_posted else attempt)
    theirs = people.people_on(daily, player.id) if player else None
    standing = theirs.standing if theirs else ""
    return {
        "html": render_to_string(
            "daily/summary.html",
            context | {"rank": rank if is_posted or not standing else "", "is_member": bool(theirs)},
        ),
        "standing": standing,
        "text": context["result"]["text"],
        "score": attempt.score,
        "marks": deals.marks_of(attempt.daily),
        "rank": rank,
        "isPosted": is_posted,
        "whyUnranked": "" if is_posted else context["result"]["why_unranked"],
        "name": entry.name if entry and is_posted else name_of(player),
    }


def ranking(daily: models.Daily, player: PlayerRef | None, play_address: str) -> dict[str, Any]:
    context = _own_day(daily, player, play_address) | ranking_feed.first_update(str(daily.pk), player)
    shown = (daily.slug, daily.day)
    return context | {
        "title": _("Today’s game") if context["is_today"] else _("Daily game"),
        "edition": edition_at(daily.edition_id),
        "address": reverse("daily-board", args=[daily.slug], query={"day": str(daily.day)}),
        "others": [game for game in _games_today(player) if (game[0].id, context["today"]) != shown],
        "is_this_week": monday_of(daily.day) == monday_of(context["today"]),
        "monday": monday_of(daily.day),
        "entry": attempts.entry_at(daily, player),
        "earlier": service.days_before(daily.slug, daily.day, player),
        "name": name_of(player),
    }


def _own_day(daily: models.Daily, player: PlayerRef | None, play_address: str) -> dict[str, Any]:
    attempt, played = attempts.result_of_day(daily, player), _played_by(player)
    marks = deals.marks_of(attempt.daily if attempt else daily)
    today, title = deals.today(), title_of(edition_at(daily.edition_id).rules)
    in_a_row, score = days.days_in_a_row(played, daily.day), attempt.score if attempt else 0
    context = {
        "daily": daily,
        "edition_title": title,
        "today": today,
        "is_today": daily.day == today,
        "ends_in": deals.ms_until_day_ends(daily.day),
        "attempt": attempt,
        "marks": [
            (medal, result.MEDAL_NAMES[medal], mark, score >= mark) for medal, mark in marks._asdict().items()
        ],
        "in_a_row": in_a_row,
        "calendar": days.calendar(player, played, daily.day),
    }
    if attempt and attempt.ended:
        context["result"] = {
            "why_unranked": service.why_unranked(attempt),
            "is_alone": not service.entries_of(daily).exclude(player_id=attempt.player_id).exists(),
            "medal": marks.medal_for(score),
            "headline": result.headline(marks, score),
            "next_medal": result.next_medal(marks, score),
            "text": result.text_to_share(title, marks, attempt, in_a_row, play_address),
        }
    return context


def _played_by(player: PlayerRef | None) -> days.Played:
    return days.days_played(player.id) if player else {}


def _games_today(player: PlayerRef | None) -> list[tuple[Edition, models.Attempt | None]]:
    todays = attempts.attempts_of(player).filter(daily__day=deals.today(), daily__imported=False)
    by_slug = {attempt.daily.slug: attempt for attempt in attempts.standing_by_day(todays)}
    return [(edition, by_slug.get(edition.id)) for edition in offered_editions()]
