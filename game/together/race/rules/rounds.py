"""Starting and ending rounds. A page that names another round than the one due changes nothing."""

from game.clock import MINUTE
from game.together.race.rules.pauses import resume_at
from game.together.race.rules.race import COUNTDOWN_MS
from game.together.race.rules.refusals import Refused
from game.together.race.rules.room import FEWEST_RACERS, AnyRoom, Player, Racer, RoomState

# Moves that are on their way when the host ends a round still count.
LAST_MOVES_MS = 3_000


def require_starter(room: RoomState[Racer], player: Player | None) -> None:
    if not room.may_start(player):
        raise Refused("not the host" if room.race.host_id else "not a racer")


def require_ender(room: RoomState[Racer], player: Player | None) -> None:
    require_starter(room, player)
    if room.phase in ("countdown", "racing") and not room.may_end_round(player):
        raise Refused("still playing")


def start(room: AnyRoom, player: Player | None, round_number: int, seed: int) -> AnyRoom:
    require_starter(room, player)
    if room.phase not in ("lobby", "between") or round_number not in (0, room.next_round):
        return room
    if not room.can_start:
        raise Refused("too few racers", FEWEST_RACERS)
    starts = room.now + COUNTDOWN_MS
    return room.with_race(
        phase="countdown",
        round=room.race.round + (room.phase == "between"),
        seed=seed,
        starts=starts,
        ends=starts + room.race.minutes * MINUTE,
        set_back=0,
        paused_for=0,
    )


def end_round(room: AnyRoom, player: Player | None, round_number: int) -> AnyRoom:
    require_ender(room, player)
    return _stop_clock(room) if round_number in (0, room.race.round) else room


def end_race(room: AnyRoom) -> AnyRoom:
    """The scores so far become the result, without a round that is only counting down."""
    race = room.race
    if room.phase == "finished":
        return room
    if room.phase == "lobby" or (room.phase == "countdown" and race.round == 1):
        return room.with_race(cancelled=True, phase="finished", seed=0, starts=0, ends=0)
    if room.phase == "countdown":
        room = room.with_race(round=race.round - 1, phase="between")
    last = room.race.round
    return _stop_clock(room).with_race(rounds=last, rounds_dropped=race.rounds_dropped + race.rounds - last)


def _stop_clock(room: AnyRoom) -> AnyRoom:
    if room.phase == "countdown":
        return room.with_race(starts=room.now, ends=room.now)
    if room.is_paused:
        return resume_at(room, room.now).with_race(ends=room.now)
    if room.phase == "racing":
        return room.with_race(ends=min(room.race.ends, room.now + LAST_MOVES_MS))
    return room
