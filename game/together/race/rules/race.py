"""A race's options and its latest round, and the steps by which the clock and the racers move it on."""

from dataclasses import dataclass, replace
from typing import Literal, Protocol

from game.clock import DAY, MINUTE

COUNTDOWN_MS = 5_000
# After this, nobody waits for a racer who has not opened their game.
ABSENT_AFTER_MS = 30_000
MOST_TRIES = 5
# A round in which everyone is out waits this long for the last of them to start again.
TIME_TO_START_AGAIN_MS = 10_000
LONGEST_PAUSE_MS = 15 * MINUTE
# A lobby, or the break between two rounds, that nobody takes further.
ABANDONED_AFTER_MS = DAY
# More than hosts that share a database differ by.
_SET_BACK_MS = 10_000

Phase = Literal["lobby", "countdown", "racing", "between", "finished"]


@dataclass(frozen=True)
class Race:
    """Each field is stored in the column of the same name, which `models.Race` describes."""

    created: int
    code: str
    seats: int
    minutes: int
    rounds: int
    host_id: int | None = None
    phase: Phase = "lobby"
    round: int = 1
    seed: int = 0
    starts: int = 0
    ends: int = 0
    set_back: int = 0
    rounds_dropped: int = 0
    cancelled: bool = False
    reopened: int = 0
    networks: str = ""
    locked: bool = False
    admits_earlier_racers: bool = False
    gives_names: bool = False
    replaced_names: str = ""
    title: str = ""
    puzzles: str = ""
    teams: int = 0
    resumes: int = 0
    paused_for: int = 0

    @property
    def began(self) -> int:
        """The latest round's start, on the clock as it is now and as if it had had no pause."""
        return self.starts - self.set_back + self.paused_for


class Racers(Protocol):
    """What a step needs to know of the latest round. A whole class asks at once, so no room is read."""

    def last_move(self) -> int: ...

    def any_left(self) -> bool:
        """Whether anyone can still move."""

    def any_playing(self) -> bool:
        """Whether any of those has opened their game."""

    def any_played_out(self) -> bool: ...

    def last_out_with_a_try(self) -> int:
        """When the last of those who could start again ran out of room, or 0."""


def is_step_due(race: Race, now: int, racers: Racers) -> bool:
    return (not race.resumes and _was_set_back(race, now)) or next_step(race, now, racers) != race


def next_step(race: Race, now: int, racers: Racers) -> Race:
    """The race after the first step that is due, or as it was. No step leads back to an earlier phase."""
    if race.resumes:
        return _while_paused(race, now)
    if _was_set_back(race, now):
        return _follow_clock_back(race, now, racers.last_move())
    if race.phase == "countdown" and now >= race.starts:
        return replace(race, phase="racing")
    if race.phase == "racing" and _is_round_over(race, now, racers):
        return replace(race, phase="between")
    if race.phase == "between" and race.round >= race.rounds:
        return replace(race, phase="finished")
    if _has_lapsed(race, now):
        return replace(race, code="", networks="")
    return race


def _while_paused(race: Race, now: int) -> Race:
    if now >= race.resumes:
        return replace(race, resumes=0)
    if (step := race.resumes - LONGEST_PAUSE_MS - now) > _SET_BACK_MS:
        return replace(
            race, resumes=race.resumes - step, ends=race.ends - step, set_back=race.set_back + step
        )
    return race


def _is_round_over(race: Race, now: int, racers: Racers) -> bool:
    if now >= race.ends:
        return True
    if not _is_everyone_out(race, now, racers):
        return False
    return bool(race.puzzles) or now >= racers.last_out_with_a_try() + TIME_TO_START_AGAIN_MS


def _is_everyone_out(race: Race, now: int, racers: Racers) -> bool:
    if now < race.began + ABSENT_AFTER_MS:
        return not racers.any_left()
    return not racers.any_playing() and (not racers.any_left() or racers.any_played_out())


def _has_lapsed(race: Race, now: int) -> bool:
    last_used = max(race.created, race.ends, race.reopened)
    return bool(race.code) and (race.phase == "finished" or now >= last_used + ABANDONED_AFTER_MS)


def _was_set_back(race: Race, now: int) -> bool:
    return race.phase in ("countdown", "racing") and now < _phase_began(race) - _SET_BACK_MS


def _phase_began(race: Race) -> int:
    return race.starts - COUNTDOWN_MS if race.phase == "countdown" else race.began


def _follow_clock_back(race: Race, now: int, last_move: int) -> Race:
    """The round keeps the time that it had left at its last move, and does not gain the clock's hour."""
    step = max(_phase_began(race), last_move) - now
    if race.phase == "countdown":
        return replace(race, starts=race.starts - step, ends=race.ends - step)
    return replace(race, set_back=race.set_back + step, ends=race.ends - step)
