"""Finding players, and what the owner is shown of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.utils.translation import gettext as _

from game import models
from game.name_keys import as_read, name_key
from game.owner import groups
from game.pages.edition_words import title_of
from game.pages.goals import setup_name
from game.players.devices import real_devices
from game.players.membership import group_ids_of
from game.players.names import names_held
from game.players.pictures import PICTURES, picture_of
from game.players.refused_words import letters_of
from game.store.editions import edition_at

_LISTED = 10
_ENTRIES_LISTED = 60


@dataclass(frozen=True)
class Person:
    number: int
    names: list[str]
    """One spelling of each that they have anywhere."""
    tiles: str
    games: int
    last_visit: int
    is_barred: bool

    @property
    def label(self) -> str:
        return self.names[0] if self.names else _("Player %(number)s") % {"number": self.number}


def find(typed: str) -> list[int]:
    """By part of a name or by number, the latest visitor first. With nothing typed, it finds everyone."""
    visits = dict(models.Run.objects.values_list("player_id").annotate(Max("touched")).order_by())
    made = dict(models.Player.objects.filter(task=None).values_list("pk", "created"))
    found = made.keys() & _matching(typed.strip()) if typed.strip() else made.keys()
    return sorted(found, key=lambda number: -max(visits.get(number, 0), made[number]))


def _matching(typed: str) -> set[int]:
    fold = letters_of if letters_of(typed) else as_read
    wanted, digits = fold(typed), typed.removeprefix("#")
    named = {player_id for player_id, name in names_held() if wanted in fold(name)}
    return named | ({int(digits)} if digits.isdecimal() and len(digits) < 19 else set())


def people(numbers: Sequence[int]) -> list[Person]:
    """In that order, without any who have gone."""
    rows = models.Player.objects.filter(task=None).in_bulk(numbers)
    runs = models.Run.objects.filter(player_id__in=numbers).values_list("player_id").order_by()
    played = {
        number: rest
        for number, *rest in runs.annotate(games=Count("pk", filter=Q(seq__gt=0)), visit=Max("touched"))
    }
    barred = set(models.Bar.objects.filter(player_id__in=numbers).values_list("player_id", flat=True))
    names: dict[int, dict[str, str]] = defaultdict(dict)
    for player_id, name in names_held(numbers):
        names[player_id].setdefault(name_key(name), name)

    def person(row: models.Player) -> Person:
        games, touched = played.get(row.pk, (0, 0))
        tiles, visit = PICTURES[picture_of(row)], max(touched, row.created)
        return Person(row.pk, list(names[row.pk].values()), tiles, games, visit, row.pk in barred)

    return [person(rows[number]) for number in numbers if number in rows]


def details(number: int) -> dict[str, Any]:
    runs = models.Run.objects.filter(player_id=number, seq__gt=0).order_by("-created")[:_LISTED]
    entries = entries_of(number).order_by("-daily__day")[:_ENTRIES_LISTED]
    return {
        "devices": real_devices(number).count(),
        "groups": groups.listed().filter(pk__in=group_ids_of(number)),
        "runs": [(run, setup_name(run) or game_title(run.revision)) for run in runs],
        "entries": [(entry, game_title(entry.daily.edition_id)) for entry in entries],
    }


def entries_of(number: int) -> QuerySet[models.Attempt]:
    return models.Attempt.objects.filter(player_id=number, posted=True).select_related("daily")


def game_title(revision: str) -> str:
    return title_of(edition_at(revision).rules)
