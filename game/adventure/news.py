"""Tells a group when one of its members has finished a world."""

from collections import defaultdict

from django.db.models import Exists, Min, OuterRef, Subquery
from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.adventure.progress import stage_runs
from game.adventure.stages.worlds import adventure
from game.formats import isolated
from game.players.membership import may_see_results_of_others, shown_name
from game.store.news import MOST_NEWS, NewsItem, NewsReader
from game.store.setups import IS_STAGE


def worlds_finished(reader: NewsReader) -> list[NewsItem]:
    places = {place.group_id: place for place in reader.places if may_see_results_of_others(place)}
    lately = models.Run.objects.filter(
        IS_STAGE, player=OuterRef("player"), solved__gt=0, touched__gt=reader.since
    )
    members = models.Member.objects.filter(Exists(lately), group_id__in=places)
    members = members.exclude(player_id=reader.player.id).order_by("joined")
    first_wins = _first_wins({member.player_id for member in members})
    # Someone who shares several groups with the reader is news once.
    items: dict[tuple[int | None, str], NewsItem] = {}
    for member in members:
        place, won_at = places[member.group_id], first_wins[member.player_id]
        address = reverse("member", args=[place.group.token, member.number])
        for world in adventure().worlds:
            times = [won_at.get(stage.id, 0) for stage in world.stages]
            if all(times) and (at := max(times)) > max(reader.since, member.joined, place.joined):
                # Translators: A world is ten stages of the adventure, and has a name such as "Garden".
                words = _("%(name)s finished a world of the adventure: %(world)s.")
                words %= {"name": isolated(shown_name(member)), "world": world.title}
                items.setdefault(
                    (member.player_id, world.id), NewsItem(at, words, "star", member.group_id, address)
                )
    return sorted(items.values(), key=lambda item: -item.at)[:MOST_NEWS]


def _first_wins(player_ids: set[int | None]) -> dict[int | None, dict[str, int]]:
    """For each player, when they first won each stage. A won run's last command stands for its win."""
    last = models.Command.objects.filter(run=OuterRef("pk"), seq=OuterRef("seq")).values("at")
    wins = stage_runs().filter(player_id__in=player_ids, solved__gt=0).values_list("player_id", "stage")
    found: dict[int | None, dict[str, int]] = defaultdict(dict)
    for player_id, stage, at in wins.annotate(at=Min(Subquery(last))):
        found[player_id][stage] = at
    return found
