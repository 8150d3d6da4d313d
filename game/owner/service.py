"""What the site's owner can do, from the page or with `blockfit moderate`. Each action is recorded."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import partial

from django.utils.translation import gettext as _

from game import models
from game.errors import Declined
from game.limits import owner as limits
from game.owner import barring, word_list
from game.players import device_links, joining, names
from game.players.deletion import begin_deletion
from game.players.refused_words import letters_of, listed_words
from game.players.transfer.finishing import finish
from game.store.database.steps import in_order
from game.store.players import holding, lock_players
from game.store.site import owner_access, revocations
from game.store.site.owner_record import record
from game.together.daily import service as dailies


class NoSuchPlayer(Declined):
    status = 404


def player_numbered(number: int) -> models.Player:
    player = models.Player.objects.filter(pk=number, task=None).first()
    if player is None:
        raise NoSuchPlayer(_("There is no such player. They may have been deleted, or joined to another."))
    return player


def remove_name(name: str) -> int:
    """From everyone who has it, however it is written. Returns how many had it."""
    return sum(remove_names_of(player_id, name) > 0 for player_id in names.holders_of(name))


def remove_names_of(player_id: int, name: str | None = None) -> int:
    """That name, or all of theirs. Returns how many went."""
    with in_order():
        if count := names.remove_names(player_id, name):
            record("removed name", player_id=player_id)
    return count


def remove_entry(entry_id: int) -> int:
    entry = models.Attempt.objects.filter(pk=entry_id).select_related("daily").first()
    if entry is None or not dailies.remove_entry(entry_id):
        return 0
    record("removed entry", str(entry.daily), player_id=entry.player_id)
    return 1


def checked_word(typed: str) -> str:
    word = names.clean_name(typed).lower()
    if not letters_of(word):
        raise Declined(_("Type a word."))
    return names.clean_name(word)  # Small letters can be longer than capitals.


def add_word(typed: str) -> int:
    """Returns how many players lost a name to it."""
    word = checked_word(typed)
    with in_order():
        if word not in (listed := listed_words()):
            if len(listed) >= limits.REFUSED_WORDS:
                raise Declined(_("The list is full. Remove a word first."))
            word_list.refuse(word)
            record("added word", word)
    holders = names.names_holding(word)
    for player_id, held in holders.items():
        with in_order():
            names.clear_names(player_id, held)
    return len(holders)


def remove_word(typed: str) -> bool:
    word = checked_word(typed)
    with in_order():
        if is_listed := word_list.allow(word):
            record("removed word", word)
    return is_listed


def bar(player_id: int) -> None:
    with _holding(player_id):
        if not models.Bar.objects.filter(player_id=player_id).exists():
            barring.set_bar(player_id)
            record("barred", player_id=player_id)


def lift_bar(player_id: int) -> None:
    with _holding(player_id):
        if barring.lift_bar(player_id):
            record("lifted bar", player_id=player_id)


def delete(player_id: int) -> None:
    with _holding(player_id):
        revocations.note_deleted(player_id)
        tasks = begin_deletion(player_id)
        record("deleted", f"#{player_id}")
    for task in tasks:
        finish(task)


def join(kept_id: int, other_id: int) -> None:
    """The other's games and devices become the kept player's."""
    joining.join_players(player_numbered(other_id).pk, player_numbered(kept_id).pk)
    record("joined", f"#{other_id} → #{kept_id}", player_id=kept_id)


def link_for(player_id: int) -> str:
    """The code of a device link, for someone who has lost their device."""
    player_numbered(player_id)
    code = device_links.create_link_for(player_id)
    record("made link", player_id=player_id)
    return code


def end_access(cookies: Mapping[str, str]) -> None:
    owner_access.end_access(cookies)
    record("ended access")


def end_all_access() -> int:
    count = owner_access.end_all_access()
    record("ended access")
    return count


def _holding(player_id: int) -> AbstractContextManager[None]:
    player_numbered(player_id)
    return holding(partial(lock_players, [player_id]))
