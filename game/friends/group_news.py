"""News that every group has: who joined, who finished a daily game, and who won a season."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Count, F, Q, Window
from django.db.models.functions import RowNumber
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import clock, models
from game.formats import Count as Figure
from game.formats import figure, isolated, written_date
from game.groups.seasons.months import first_open_day
from game.groups.seasons.past import last_seasons
from game.groups.seasons.sight import Sight, sights_of
from game.players.membership import may_see_results_of_others, shown_name
from game.store.news import MOST_NEWS, NewsItem, NewsReader
from game.together.daily import deals

# A line names this many, and counts the rest, so that a class's day is one line.
_NAMED = 2


def group_news(reader: NewsReader) -> list[NewsItem]:
    if not reader.places:
        return []
    items = [*_newcomers(reader), *_finished_dailies(reader), *_seasons_won(reader)]
    return sorted(items, key=lambda item: -item.at)[:MOST_NEWS]


def _newcomers(reader: NewsReader) -> Iterator[NewsItem]:
    places = {place.group_id: place for place in reader.places}
    joined = models.Member.objects.filter(group_id__in=places, player__isnull=False, joined__gt=reader.since)
    by_day: dict[tuple[int, date], list[models.Member]] = defaultdict(list)
    for member in joined.order_by("-joined"):
        if member.joined > places[member.group_id].joined:
            by_day[member.group_id, clock.date_at(member.joined, UTC)].append(member)
    for members in by_day.values():
        latest, count = members[0], len(members)
        names = _some_names([shown_name(member) for member in members[:_NAMED]], count)
        words = (
            _("%(name)s joined.") % {"name": names}
            if count == 1
            else _("%(names)s joined.") % {"names": names}
        )
        address = _page_of(places[latest.group_id], latest if count == 1 else None)
        yield NewsItem(latest.joined, words, "together", latest.group_id, address)


def _finished_dailies(reader: NewsReader) -> Iterator[NewsItem]:
    """Today's and yesterday's, and any that has just come in late. The month's table tells of the rest."""
    places = {place.group_id: place for place in reader.places if may_see_results_of_others(place)}
    same_day = [F("group_id"), F("day")]
    results = (
        models.DailyResult.objects.filter(
            Q(day__gte=deals.today() - timedelta(days=1)) | Q(heard__gt=clock.now() - clock.DAY),
            group_id__in=places,
            day__gte=first_open_day(clock.DAY),
            heard__gt=reader.since,
            member__player__isnull=False,
        )
        .exclude(member__in=reader.places)
        .annotate(
            finishers=Window(Count("pk"), partition_by=same_day),
            recency=Window(RowNumber(), partition_by=same_day, order_by="-heard"),
        )
        .filter(recency__lte=_NAMED)
        .select_related("member")
    )
    by_day = defaultdict(list)
    for result in sorted(results, key=lambda result: -result.heard):
        by_day[result.group_id, result.day].append(result)
    sights = sights_of(list(places.values())) if by_day else {}
    for (group_id, _day), some in by_day.items():
        place, latest, count = places[group_id], some[0], some[0].finishers
        address = _page_of(place, latest.member if count == 1 else None)
        yield NewsItem(latest.heard, _daily_words(some, count, sights[place.pk]), "daily", group_id, address)


def _daily_words(results: Sequence[models.DailyResult], count: int, sight: Sight) -> str:
    """They go by time, as any order by score would give the score away."""
    latest = results[0]
    names = _some_names([shown_name(result.member) for result in results], count)
    values = {"name": names, "names": names, "day": written_date(latest.day, "day")}
    is_today = latest.day == sight.today
    if count > 1:
        if is_today:
            return _("%(names)s finished today’s game.") % values
        return _("%(names)s finished the game of %(day)s.") % values
    if not is_today:
        return _("%(name)s finished the game of %(day)s.") % values
    if latest.is_clean and sight.shows(latest.day):
        return _("%(name)s scored %(score)s today.") % (values | {"score": figure(latest.score)})
    return _("%(name)s finished today’s game.") % values


def _seasons_won(reader: NewsReader) -> Iterator[NewsItem]:
    month_began = datetime.combine(deals.today().replace(day=1), time(), deals.players_zone())
    at = round(month_began.timestamp() * 1000)
    for place, season in last_seasons(reader.places) if at > reader.since else ():
        values = {"month": written_date(season.month, "month")}
        names = _some_names([winner.name for winner in season.winners[:_NAMED]], len(season.winners))
        if any(winner.is_own for winner in season.winners):
            words = _("You are the winner of %(month)s!") % values
        elif not may_see_results_of_others(place):
            continue
        elif len(season.winners) == 1:
            words = _("%(name)s is the winner of %(month)s.") % (values | {"name": names})
        else:
            words = _("%(names)s are the winners of %(month)s.") % (values | {"names": names})
        yield NewsItem(at, words, "crown", place.group_id, season.address)


def _some_names(names: Sequence[str], count: int) -> str:
    first = isolated(names[0])
    if count == 1:
        return first
    if count == _NAMED:
        return _("%(name)s and %(other)s") % {"name": first, "other": isolated(names[1])}
    words = ngettext("%(name)s and %(count)s other", "%(name)s and %(count)s others", count - 1)
    return words % {"name": first, "count": Figure(count - 1)}


def _page_of(place: models.Member, member: models.Member | None) -> str:
    token = place.group.token
    return reverse("member", args=[token, member.number]) if member else reverse("group", args=[token])
