"""Optional names, in any script. They are only ever shown as text.

A name belongs to the place where it was given: a daily score, a link, a room, a group or a shared device.
`Player.name` fills in the next name field, and no other player sees it.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from django.db.models import TextField, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext as _

from game import models
from game.caller import Caller
from game.errors import Declined
from game.formats import counted, plural_lazy
from game.limits import sizes
from game.name_keys import BLANKS, is_listed, name_key
from game.players.devices import holding_own_player
from game.players.refused_words import holds, is_refused
from game.store.database import sql
from game.store.kinds import Feature
from game.store.players import PlayerRef, find_player
from game.store.site import revocations
from game.store.tasks import HeldTask

# Controls, format marks (which include those that turn text around) and halves of surrogate pairs.
_STRIPPED = ("Cc", "Cf", "Cs")
# Format marks that spelling needs: joiners, Mongolian's vowel separator and the tags in some flags.
_NEEDED = {"\u200c", "\u200d", "\u180e", *map(chr, range(0xE0020, 0xE0080))}
# Each table that holds a name, with its column for the player.
_PLACES: dict[Any, str] = {
    models.Player: "pk",
    models.Device: "player_id",
    models.Attempt: "player_id",
    models.Share: "run__player_id",
    models.Racer: "player_id",
    models.Member: "player_id",
    models.Answer: "player_id",
    models.Removal: "player_id",
}
_REMOVED = "removed name"


def clean_name(typed: str) -> str:
    """Raises Declined if it is too long."""
    name = plain_line(typed)
    if len(name) > sizes.NAME_LENGTH:
        advice = plural_lazy(
            "A name can have up to %(count)s character.", "A name can have up to %(count)s characters."
        )
        raise Declined(counted(advice, sizes.NAME_LENGTH))
    return name


def plain_line(typed: str) -> str:
    """A name or a title without what could disguise it, or "" if it draws nothing."""
    spaced = " ".join(typed[: 100 * sizes.NAME_LENGTH].split())
    kept = (mark for mark in spaced if mark in _NEEDED or unicodedata.category(mark) not in _STRIPPED)
    line = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    is_visible = any(unicodedata.category(mark)[0] in "LNPS" and mark not in BLANKS for mark in line)
    return line if is_visible else ""


def checked_name(typed: str, player_id: int | None) -> str:
    """The cleaned name, if this player may use it. Stores nothing. Raises Declined."""
    name = clean_name(typed)
    if name and player_id and is_listed(name, _removed_names(player_id)):
        raise Declined(_("The site’s owner has removed that name. Choose another."))
    if is_refused(name):
        raise Declined(_("That name is not allowed on this site. Choose another."))
    return name


def name_of(player: PlayerRef | None) -> str:
    """What to fill a name field with."""
    return _name(player.id) if player else ""


def _name(player_id: int) -> str:
    return sql.value("SELECT name FROM game_player WHERE id=%s", [player_id]) or ""


def set_name(typed: str | None, caller: Caller) -> str:
    """Makes a name the one that fields suggest, and returns it cleaned. None leaves that as it is."""
    if typed is None:
        return name_of(find_player(caller.token_hash))
    with holding_own_player(caller) as player:
        name = checked_name(typed, player.id)
        models.Player.objects.filter(pk=player.id).update(name=name)
        return name


def given_name(typed: str | None, shown: str | None, caller: Caller) -> str:
    """The name for a new score or link: what its form showed, whatever another tab has typed since."""
    if typed is not None or shown is None:
        return set_name(typed, caller)
    player = find_player(caller.token_hash)
    return checked_name(shown, player.id if player else None)


def names_held(player_ids: Sequence[int] | None = None) -> Iterator[tuple[int, str]]:
    """Each with its player: these players', or everyone's."""
    for table, owner in _PLACES.items():
        whose = {f"{owner}__isnull": False} if player_ids is None else {f"{owner}__in": player_ids}
        yield from table.objects.filter(**whose).exclude(name="").values_list(owner, "name").distinct()


def holders_of(name: str) -> set[int]:
    """However they write it."""
    key = name_key(name)
    return {player_id for player_id, held in names_held() if name_key(held) == key}


def names_holding(word: str) -> dict[int, set[str]]:
    """By player."""
    found: dict[int, set[str]] = defaultdict(set)
    for player_id, name in names_held():
        if holds(name, word):
            found[player_id].add(name)
    return found


def remove_names(player_id: int, name: str | None = None) -> int:
    """That one, or all of theirs, which they can never take again. Call it in a transaction."""
    is_player = models.Player.objects.filter(pk=player_id).exists()
    keys = {name_key(held) for _player_id, held in names_held([player_id] if is_player else [])}
    if keys := keys if name is None else keys & {name_key(name)}:
        _ban(player_id, keys)
    for key in keys:
        revocations.note(_REMOVED, player_id, key)
    return len(keys)


def _ban(player_id: int, keys: set[str]) -> None:
    added = "".join(f" {key}" for key in sorted(keys))
    models.Player.objects.filter(pk=player_id).update(
        removed_names=Concat("removed_names", Value(added), output_field=TextField())
    )
    clear_names(player_id, {name for _player_id, name in names_held([player_id]) if is_listed(name, keys)})


def clear_names(player_id: int, names: set[str]) -> None:
    """From every place where the player has one of them."""
    for numbered in (models.Racer, models.Member):
        numbered._default_manager.filter(player_id=player_id, name__in=names).update(namesakes=0)
    for table, owner in _PLACES.items():
        table.objects.filter(name__in=names, **{owner: player_id}).update(name="")


def _removed_names(*player_ids: int) -> set[str]:
    listed = models.Player.objects.filter(pk__in=player_ids).values_list("removed_names", flat=True)
    return set(" ".join(listed).split())


class _Saved(msgspec.Struct):
    name: str = ""


class Names(Feature):
    def export(self, player_id: int) -> dict[str, Any]:
        return {"name": _name(player_id)}

    def stage_import(self, saved: Mapping[str, Any], task: HeldTask) -> None:
        if (name := clean_name(msgspec.convert(saved, _Saved).name)) and not is_refused(name):
            with task.step():
                models.Player.objects.filter(pk=task.player_id).update(name=name)

    def merge(self, task: HeldTask, target_id: int) -> None:
        removed = _removed_names(task.player_id, target_id)
        names = [
            name for name in map(_name, (target_id, task.player_id)) if name and not is_listed(name, removed)
        ]
        with task.step():
            models.Player.objects.filter(pk=target_id).update(
                name=names[0] if names else "", removed_names=" ".join(sorted(removed))
            )

    def revoke_again(self, kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
        for player_id in player_ids if kind == _REMOVED else ():
            _ban(player_id, marks)

    def note_deletion(self, player_id: int) -> None:
        for table in (models.Player, models.Attempt, models.Share):  # A room clears its own.
            table._default_manager.filter(**{_PLACES[table]: player_id}).exclude(name="").update(name="")
