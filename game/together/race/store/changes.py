"""The storage around a transition: the locks before it, and its rows or its refusal's words after it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import models
from game.errors import Declined
from game.together.race.computers.seats import make_way
from game.together.race.rules.refusals import Reason, Refused
from game.together.race.store.codes import unused_code
from game.together.race.store.locks import holding_race
from game.together.race.store.progress import advance, copy_into
from game.together.race.store.room import Room, stored_room
from game.together.race.store.rounds import bring_round_back, put_round_away


@contextmanager
def holding_room(row: models.Race) -> Iterator[Room]:
    """A transaction that may change any racer, and saves the race at its end."""
    with holding_race(row) as row:
        advance(row)
        yield stored_room(row)
        advance(row)


def write(before: Room, after: Room) -> None:
    """Call it inside `holding_room`, with the room that it gave and what a transition made of that.

    A racer's field that a transition changes must be named like its column.
    """
    row = before.row
    if after.race.round > before.race.round:
        put_round_away(row)
    copy_into(row, after.race)
    if after.race.round < before.race.round:
        bring_round_back(row)
    if after.phase == "countdown" and before.phase != "countdown":
        row.code = row.code or unused_code()  # It lapses during a long pause.
    for old, new in zip(before.racers, after.racers, strict=True):
        if new != old:
            changes = {column: value for column, value in vars(new).items() if value != getattr(old, column)}
            row.racers.filter(pk=new.id).update(**changes)
    if after.seated_computers:
        make_way(row, after.seats - after.seated)


@contextmanager
def refusals_in_words() -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        raise Declined(_words(refused.count)[refused.reason] % {"count": refused.count}) from None


def _words(count: int) -> dict[Reason, str]:
    return {
        "not the host": _("Only the host can do that."),
        "not a racer": _("You are not in this race."),
        "over": _("This race is over."),
        "started": _("This race has started, but you can watch it."),
        "locked": _("The host has locked this room, but you can watch."),
        "full": ngettext(
            "This race has its %(count)s player, but you can watch it.",
            "This race has its %(count)s players, but you can watch it.",
            count,
        ),
        "removed": _("The host has removed you from this race."),
        "too few racers": ngettext(
            "A race needs at least %(count)s player.", "A race needs at least %(count)s players.", count
        ),
        "too few seats": _("More players than that have joined already."),
        "too few rounds": _("The race has come too far for so few rounds."),
        "removing oneself": _("You cannot remove yourself."),
        "no such racer": _("That player is no longer in this room."),
        "no round left": _("The last round has begun. You can let them back in for the rematch."),
        "no seat left": _("Every seat is taken. Add one under Options first."),
        "still playing": _("Someone is still playing."),
        "no try left": _("You have used all your tries in this round."),
        "no such teams": _("Choose from 2 to 6 teams."),
        "no such team": _("This room has no such team."),
    }
