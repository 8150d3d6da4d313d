"""Optional names, in any script. They are only ever shown as text."""

import hashlib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec
from django.db.models import TextField, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import models
from game.caller import Caller
from game.errors import Declined
from game.limits import sizes
from game.players.devices import holding_own_player
from game.store.kinds import Feature
from game.store.players import PlayerRef
from game.store.steps import in_order
from game.store.tasks import HeldTask

# Controls, format marks (which include those that turn text around) and halves of surrogate pairs.
_STRIPPED = ("Cc", "Cf", "Cs")
# Format marks that spelling needs: joiners, Mongolian's vowel separator and the tags in some flags.
_NEEDED = {"\u200c", "\u200d", "\u180e", *map(chr, range(0xE0020, 0xE0080))}
# Letters and symbols that draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# These only choose how the character before them is drawn.
_SELECTORS = {"\u034f", *map(chr, range(0xFE00, 0xFE10))}


def clean_name(typed: str) -> str:
    """Raises Declined if it is too long."""
    spaced = " ".join(typed[: 100 * sizes.NAME_LENGTH].split())
    kept = (mark for mark in spaced if mark in _NEEDED or unicodedata.category(mark) not in _STRIPPED)
    name = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if len(name) > sizes.NAME_LENGTH:
        raise Declined(
            ngettext(
                "A name can have up to %(count)s character.",
                "A name can have up to %(count)s characters.",
                sizes.NAME_LENGTH,
            )
            % {"count": sizes.NAME_LENGTH}
        )
    is_visible = any(unicodedata.category(mark)[0] in "LNPS" and mark not in _BLANKS for mark in name)
    return name if is_visible else ""


def name_of(player: PlayerRef | None) -> str:
    return _name(player.id) if player else ""


def _name(player_id: int) -> str:
    return models.Player.objects.filter(pk=player_id).values_list("name", flat=True).first() or ""


def set_name(typed: str | None, caller: Caller) -> None:
    """Any form that shares something may carry a name. None is a form that does not."""
    if typed is not None:
        name = clean_name(typed)
        with holding_own_player(caller) as player:
            if name and name_key(name) in _removed_names(player.id):
                raise Declined(_("The site’s owner has removed that name. Choose another."))
            models.Player.objects.filter(pk=player.id).update(name=name)


def remove_name(name: str) -> int:
    """For the site's owner: from everyone who has it, in rooms too. Returns how many had it."""
    if not name:
        return 0
    owners = set(models.Player.objects.filter(name=name).values_list("pk", flat=True))
    owners.update(
        models.Racer.objects.filter(name=name).exclude(player=None).values_list("player_id", flat=True)
    )
    for player_id in owners:
        _remove(player_id, {name})
    return len(owners)


def remove_names_of(player_id: int) -> int:
    """Their own, and all that they have had in rooms. Returns how many there were."""
    names = set(models.Player.objects.filter(pk=player_id).values_list("name", flat=True))
    if names:
        names.update(models.Racer.objects.filter(player_id=player_id).values_list("name", flat=True))
    if names := names - {""}:
        _remove(player_id, names)
    return len(names)


def _remove(player_id: int, names: set[str]) -> None:
    """They can choose another name, but none of these again."""
    keys = "".join(f" {name_key(name)}" for name in sorted(names))
    player = models.Player.objects.filter(pk=player_id)
    with in_order():
        player.update(removed_names=Concat("removed_names", Value(keys), output_field=TextField()))
        player.filter(name__in=names).update(name="")
        models.Racer.objects.filter(player_id=player_id, name__in=names).update(name="", namesakes=0)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same whatever its case, width, spaces and punctuation."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    letters = "".join(mark for mark in folded if unicodedata.category(mark)[0] in "LNS")
    return hashlib.sha256((letters or folded).encode()).hexdigest()[:16]


@lru_cache(maxsize=4096)
def as_read(name: str) -> str:
    """The same for names that differ only in case, width, spaces or what draws nothing."""
    return "".join(
        mark
        for mark in unicodedata.normalize("NFKC", name).casefold()
        if unicodedata.category(mark) not in ("Zs", "Cf") and mark not in _BLANKS and mark not in _SELECTORS
    )


def _removed_names(*player_ids: int) -> set[str]:
    listed = models.Player.objects.filter(pk__in=player_ids).values_list("removed_names", flat=True)
    return set(" ".join(listed).split())


class _Saved(msgspec.Struct):
    name: str = ""


class Names(Feature):
    def export(self, player_id: int) -> dict[str, Any]:
        return {"name": _name(player_id)}

    def stage_import(self, saved: Mapping[str, Any], task: HeldTask) -> None:
        if name := clean_name(msgspec.convert(saved, _Saved).name):
            with task.step():
                models.Player.objects.filter(pk=task.player_id).update(name=name)

    def merge(self, task: HeldTask, target_id: int) -> None:
        removed = _removed_names(task.player_id, target_id)
        names = [
            name for name in map(_name, (target_id, task.player_id)) if name and name_key(name) not in removed
        ]
        with task.step():
            models.Player.objects.filter(pk=target_id).update(
                name=names[0] if names else "", removed_names=" ".join(sorted(removed))
            )

    def note_deletion(self, player_id: int) -> None:
        models.Player.objects.filter(pk=player_id).update(name="")
