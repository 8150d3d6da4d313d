"""What the study board needs from the server."""

import re
from typing import Any

import msgspec
from django.conf import settings

from game.pages.edition_words import title_of
from game.play.opening import runs_of, stored_session
from game.players.membership import memberships_of
from game.rules.edition import Edition
from game.store.editions import find_edition, offered_editions
from game.store.kinds import RunKind, features
from game.store.players import PlayerRef

# Of each kind, the latest. Older unfinished ones have been given up.
_RUNS_COMPARED = 10


def study_page(player: PlayerRef | None, revision: str) -> dict[str, Any]:
    offered = offered_editions()
    other = find_edition(None, revision) if re.fullmatch("[0-9a-f]{16}", revision) else None
    led = memberships_of(player if settings.TOGETHER else None).filter(is_leader=True)
    return {
        "editions": [(edition.revision, title_of(edition.rules)) for edition in offered],
        "groups": [leader.group for leader in led],
        "boot": {"editions": [_sent(edition) for edition in offered], "other": other and _sent(other)},
    }


def sessions_under_way(player: PlayerRef | None) -> list[Any]:
    """The unfinished games in which help would cost the player something."""
    if player is None:
        return []
    kinds = [kind.name for kind in features if isinstance(kind, RunKind) and not kind.has_free_help]
    unaided = runs_of(player).filter(over=False, practice=False, assisted=False)
    rows = [row for kind in kinds for row in unaided.filter(kind=kind)[:_RUNS_COMPARED]]
    return [msgspec.to_builtins(stored_session(player, row)) for row in rows]


def _sent(edition: Edition) -> dict[str, Any]:
    return {"revision": edition.revision, "rules": msgspec.to_builtins(edition.rules)}
