"""How a member stands among their people, for a daily game's ending and its page."""

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.formats import figure, ordinal
from game.groups.roster.locks import group_topic
from game.groups.seasons.overview import days_on
from game.groups.seasons.tables import Day
from game.players.membership import may_see_results_of_others
from game.together.daily.people import People


def _places_playing(player_id: int, slug: str) -> list[models.Member]:
    places = models.Member.objects.filter(player_id=player_id, group__slug=slug, plays=True)
    return list(places.select_related("group").order_by("joined", "pk"))


def address_for(daily: models.Daily, player_id: int) -> str:
    places = _places_playing(player_id, daily.slug)
    if len(places) > 1:  # The daily's page shows them all.
        return reverse("daily-board", args=[daily.slug], query={"day": str(daily.day)})
    return reverse("group", args=[places[0].group.token]) if places else ""


def people_on(daily: models.Daily, player_id: int) -> People | None:
    days = days_on(_places_playing(player_id, daily.slug), daily.day)
    if not days:
        return None
    counted = [day for day in days if day.own and day.own.has_played]
    busiest = max(counted, key=lambda day: day.played, default=None)
    return People(
        _standing(busiest) if busiest else "",
        lambda: render_to_string("seasons/on_daily.html", {"days": days}),
        {group_topic(day.viewer.group_id) for day in days},
    )


def _standing(day: Day) -> str:
    """One short line, with no name, since the ending has few words to spare."""
    assert day.own
    if not day.own.is_clean:
        return _("Not ranked in your group.")
    if not may_see_results_of_others(day.viewer):
        return _("Your score counts in your group.")
    if day.played == 1:
        return _("First in your group to finish.")
    # Translators: %(place)s is an ordinal, as 2nd.
    words = _("%(place)s of %(all)s in your group.")
    return words % {"place": ordinal(day.own.place), "all": figure(day.played)}
