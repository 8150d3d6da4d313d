"""What Friends says of a group's rooms."""

from django.db.models import Count, F, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.formats import isolated
from game.groups.classes.open_rooms import OpenRoom, open_rooms_for
from game.groups.classes.titles import room_title
from game.players.membership import may_see_results_of_others, shown_name
from game.store.news import MOST_NEWS, NewsItem, NewsReader, Record


def news_of_rooms(reader: NewsReader) -> list[NewsItem]:
    if not reader.places:
        return []
    waiting = [room for room in open_rooms_for(reader.places) if room.is_primary and not room.is_own]
    return [*map(_invitation, waiting), *_wins(reader)][:MOST_NEWS]


def race_record(viewer: models.Member, other: models.Member) -> list[Record]:
    """Over the rooms that count and in which both played."""
    mine = models.RoomResult.objects.filter(member=viewer, room__is_counted=True)
    pairs = mine.filter(room__results__member=other).annotate(theirs=F("room__results__score"))
    counts = pairs.aggregate(
        won=Count("pk", filter=Q(score__gt=F("theirs"))),
        lost=Count("pk", filter=Q(score__lt=F("theirs"))),
        drawn=Count("pk", filter=Q(score=F("theirs"))),
    )
    return [Record(_("Races"), **counts)] if viewer != other and any(counts.values()) else []


def _invitation(room: OpenRoom) -> NewsItem:
    race = room.race
    if room.caller:
        words = _("%(name)s is calling a race.") % {"name": isolated(shown_name(room.caller))}
    elif race.title:
        words = _("The room “%(title)s” is open.") % {"title": isolated(race.title)}
    else:
        words = _("A room is open.")
    at = max(race.created, race.reopened)
    return NewsItem(at, words, "together", race.group_id, room.address, room.action, until=room.until)


def _wins(reader: NewsReader) -> list[NewsItem]:
    """Only those of one member alone, who is not the reader."""
    groups = [place.group_id for place in reader.places if may_see_results_of_others(place)]
    firsts = models.RoomResult.objects.filter(
        room__group__in=groups, room__ended__gte=reader.since, room__race__phase="finished", place=1
    )
    rooms: dict[int, list[models.RoomResult]] = {}
    for first in firsts.select_related("room__race", "member").order_by("-room__ended")[: 2 * MOST_NEWS]:
        rooms.setdefault(first.room_id, []).append(first)
    return [
        _win(first)
        for first, *tied in rooms.values()
        if not tied and first.member.player_id not in (None, reader.player.id)
    ]


def _win(first: models.RoomResult) -> NewsItem:
    race = first.room.race
    words = _("%(name)s won “%(title)s”.") if race.title else _("%(name)s won a race.")
    values = {"name": isolated(shown_name(first.member)), "title": isolated(room_title(race))}
    address = reverse("race", args=[race.token])
    return NewsItem(first.room.ended, words % values, "crown", race.group_id, address)
