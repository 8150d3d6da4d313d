"""Changes to the list of refused words, which outlast a restore. Call each in a transaction."""

from urllib.parse import quote, unquote

from game import models
from game.groups.roster.naming import remove_titles_holding
from game.players.names import clear_names, names_holding
from game.store.site import revocations
from game.together.race.store.titles import clear_titles_holding

_REFUSED, _ALLOWED = "refused word", "allowed word"


def refuse(word: str) -> None:
    models.RefusedWord.objects.bulk_create([models.RefusedWord(word)], ignore_conflicts=True)
    remove_titles_holding(word)
    clear_titles_holding(word)
    revocations.note_for_this_site_only(_REFUSED, quote(word))


def allow(word: str) -> bool:
    """Says whether it was on the list."""
    if is_listed := bool(models.RefusedWord.objects.filter(pk=word).delete()[0]):
        revocations.note_for_this_site_only(_ALLOWED, quote(word))
    return is_listed


def do_again(kind: str, marks: set[str]) -> None:
    """After a restore."""
    for word in map(unquote, marks):
        if kind == _ALLOWED:
            models.RefusedWord.objects.filter(pk=word).delete()
        elif kind == _REFUSED:
            models.RefusedWord.objects.get_or_create(pk=word)
            remove_titles_holding(word)
            clear_titles_holding(word)
            for player_id, names in names_holding(word).items():
                clear_names(player_id, names)
