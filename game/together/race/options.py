"""What the maker of a race can choose. The defaults are a quick race between friends."""

from dataclasses import dataclass

from game import models
from game.limits.connections import most_phones

SEATS, MINUTES, ROUNDS = range(2, 101), range(1, 11), range(1, 11)
QUICK_SEATS = 8
TITLE_LENGTH = 40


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
    title: str = ""
    group_id: int | None = None
    """The room is then for that group's members alone."""


# What the form offers a host at first.
HOSTED_OPTIONS = Options(is_hosted=True, seats=40, rounds=3)


def options_of(race: models.Race) -> Options:
    is_hosted = race.host_id is not None
    return Options(is_hosted, race.seats, race.minutes, race.rounds, race.gives_names, race.title)


def allowed_numbers() -> dict[str, range]:
    return {"seats": range(SEATS[0], most_seats() + 1), "minutes": MINUTES, "rounds": ROUNDS}
