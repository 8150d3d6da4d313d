"""What the maker of a race can choose. The defaults are a quick race between friends."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import ngettext

from game import models
from game.errors import Declined
from game.limits.connections import most_phones

SEATS, MINUTES, ROUNDS = range(2, 101), range(1, 11), range(1, 11)
QUICK_SEATS = 8


def most_seats() -> int:
    """No more than this server has connections for."""
    return max(SEATS[0], min(SEATS[-1], most_phones()))


@dataclass(frozen=True)
class Options:
    is_hosted: bool = False
    seats: int = QUICK_SEATS
    minutes: int = 3
    rounds: int = 1
    gives_names: bool = False


def options_of(race: models.Race) -> Options:
    return Options(race.host_id is not None, race.seats, race.minutes, race.rounds, race.gives_names)


def read_options(form: Mapping[str, object], usual: Options) -> Options:
    """A number that is missing or empty stays as usual. Raises Declined."""

    def number(field: str, allowed: range, refusal: str) -> int:
        typed = str(form.get(field, "")).strip() or str(min(getattr(usual, field), allowed[-1]))
        if not (typed.isdecimal() and len(typed) < 10 and int(typed) in allowed):
            raise Declined(refusal % {"fewest": allowed[0], "count": allowed[-1]})
        return int(typed)

    def switch(field: str, is_usual: bool) -> bool:
        return form[field] == "on" if field in form else is_usual

    return Options(
        is_hosted=switch("hosted", usual.is_hosted),
        seats=number(
            "seats",
            range(SEATS[0], most_seats() + 1),
            ngettext(
                "Choose from %(fewest)s to %(count)s seat.",
                "Choose from %(fewest)s to %(count)s seats.",
                most_seats(),
            ),
        ),
        minutes=number(
            "minutes",
            MINUTES,
            ngettext(
                "Choose from %(fewest)s to %(count)s minute.",
                "Choose from %(fewest)s to %(count)s minutes.",
                MINUTES[-1],
            ),
        ),
        rounds=number(
            "rounds",
            ROUNDS,
            ngettext(
                "Choose from %(fewest)s to %(count)s round.",
                "Choose from %(fewest)s to %(count)s rounds.",
                ROUNDS[-1],
            ),
        ),
        gives_names=switch("friendly_names", usual.gives_names),
    )
