"""What the owner's first page and the record show."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import QuerySet

from game import models
from game.formats import Words
from game.owner import health
from game.owner.activity import activity
from game.owner.players import Person, game_title, people
from game.players.identity import label_in_words
from game.store import kinds
from game.together.race.store.room import Room, read_room

_ROOMS_LISTED = 20


class Recorded(NamedTuple):
    action: models.OwnerAction
    words: Words
    detail: str
    person: Person | None


def overview(zone: tzinfo) -> dict[str, Any]:
    return {
        "notices": list(health.notices()),
        "activity": activity(zone),
        "rooms": _live_rooms() if settings.TOGETHER else None,
        "sections": [section for feature in kinds.offered_features() for section in feature.owner_sections()],
        "server": health.facts(),
    }


def _live_rooms() -> list[tuple[Room, str]]:
    """Those in play first, and then the newest."""
    coded = models.Race.objects.exclude(code="").order_by("-ends", "-pk")[: 2 * _ROOMS_LISTED]
    rooms = [room for room in map(read_room, coded) if room.is_open]
    return [(room, game_title(room.row.edition_id)) for room in rooms[:_ROOMS_LISTED]]


def actions() -> QuerySet[models.OwnerAction]:
    return models.OwnerAction.objects.order_by("-pk")


def recorded(some: Sequence[models.OwnerAction]) -> list[Recorded]:
    words = {kind: text for feature in kinds.features for kind, text in feature.owner_actions.items()}
    known = {each.number: each for each in people([each.player_id for each in some if each.player_id])}
    return [
        Recorded(
            action,
            words.get(action.kind, action.kind),
            label_in_words(action.detail) if action.kind == "opened" else action.detail,
            known.get(action.player_id or 0),
        )
        for action in some
    ]
