"""A race with its racers at one moment, and who may do what in it. It is the same for every viewer."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Protocol, Self, TypeVar

from game.together.race.rules.equal_names import free_namesakes
from game.together.race.rules.race import MOST_TRIES, TIME_TO_START_AGAIN_MS, Phase, Race

FEWEST_RACERS = 2
# Where there is no host, those who are out need not wait for a racer who has not moved for this long.
IDLE_AFTER_MS = 45_000
# The count from the host's "Go on" to the end of a pause.
GOING_ON_MS = 3_000


class Player(Protocol):
    @property
    def id(self) -> int: ...


@dataclass(frozen=True)
class Racer:
    id: int
    """Of their row."""
    player_id: int | None
    number: int
    """Stands in for an empty name."""
    name: str = ""
    has_fixed_name: bool = False
    namesakes: int = 0
    """Tells equal names apart: with 1, the label is "Sam (2)"."""
    first_round: int = 1
    past_scores: dict[int, int] = field(default_factory=dict)
    """By round."""
    round_score: int = 0
    """Of their best try."""
    board: str = ""
    over: bool = False
    run_id: int | None = None
    removed: bool = False
    is_spare: bool = False
    """Their player was linked to another in this room, and goes on as that one."""
    moved: int = 0
    """When their last move in this round arrived, or 0."""
    tries: int = 1
    try_score: int = 0
    team: int = 0

    @property
    def is_present(self) -> bool:
        """Whether they have a seat, and not only a result."""
        return self.player_id is not None and not self.is_spare

    @property
    def score(self) -> int:
        """Of all rounds."""
        return sum(self.past_scores.values()) + self.round_score


AnyRacer = TypeVar("AnyRacer", bound=Racer, covariant=True)


@dataclass(frozen=True)
class RoomState(Generic[AnyRacer]):
    race: Race
    racers: list[AnyRacer]
    """In the order of joining, with latecomers and those removed."""
    now: int
    most_seats: int
    """That this server can serve."""

    @cached_property
    def entrants(self) -> list[AnyRacer]:
        return [racer for racer in self.racers if not racer.removed]

    @cached_property
    def removed(self) -> list[AnyRacer]:
        """Those whom the host could let back in."""
        return [racer for racer in self.racers if racer.removed and racer.is_present]

    @property
    def everyone(self) -> list[AnyRacer]:
        return self.entrants + self.removed

    @cached_property
    def removed_players(self) -> frozenset[int | None]:
        return frozenset(entrant.player_id for entrant in self.removed)

    @cached_property
    def playing(self) -> list[AnyRacer]:
        """Those who are in the latest round."""
        return [entrant for entrant in self.entrants if entrant.first_round <= self.race.round]

    @property
    def phase(self) -> Phase:
        return self.race.phase

    @property
    def phase_ends(self) -> int:
        """When its clock reaches zero, or 0 if it has none."""
        return {"countdown": self.race.starts, "racing": self.race.ends}.get(self.phase, 0)

    @property
    def changes_at(self) -> int:
        """When the clock alone may next change the room, or 0."""
        if self.is_paused:
            return self.race.resumes
        return min(self.phase_ends, self._waits_until) if self._waits_until > self.now else self.phase_ends

    @property
    def is_paused(self) -> bool:
        return bool(self.race.resumes)

    @property
    def is_held(self) -> bool:
        """Paused, and not yet counting down to go on."""
        return self.race.resumes > self.now + GOING_ON_MS

    def tries_left(self, racer: Racer) -> int:
        """In this round, after the one that they are on."""
        is_in = self.phase == "racing" and racer.is_present and racer.first_round <= self.race.round
        # A move to a new device begins a try even after the last.
        return max(MOST_TRIES - racer.tries, 0) if is_in and not self.race.puzzles else 0

    @cached_property
    def _waits_until(self) -> int:
        """For those who have just run out of room to start again."""
        ran_out = [each.moved for each in self.playing if each.over and self.tries_left(each)]
        return max(ran_out) + TIME_TO_START_AGAIN_MS if ran_out else 0

    def team_for(self, earlier_team: int = 0) -> int:
        """For someone who comes in: the one that they had, or else the smallest."""
        numbers = range(1, self.race.teams + 1)
        sizes = Counter(entrant.team for entrant in self.entrants if entrant.is_present)
        return earlier_team if earlier_team in numbers else min(numbers, key=sizes.__getitem__, default=0)

    @property
    def is_open(self) -> bool:
        """Whether its code counts."""
        return self.phase != "finished" and not self.is_abandoned

    @property
    def is_abandoned(self) -> bool:
        return self.phase != "finished" and not self.race.code

    @cached_property
    def seated(self) -> int:
        return sum(entrant.is_present for entrant in self.entrants)

    @property
    def seats(self) -> int:
        """A room may have been made on a server that could serve more."""
        return min(self.race.seats, self.most_seats)

    @property
    def is_full(self) -> bool:
        return self.seated >= self.seats

    @property
    def can_start(self) -> bool:
        is_enough = bool(self.entrants) and len(self.entrants) + self.seated_computers >= FEWEST_RACERS
        return self.phase == "between" or (self.phase == "lobby" and is_enough)

    @property
    def seated_computers(self) -> int:
        """They make up a race's numbers, but never fill the room or keep a round going."""
        return 0

    @property
    def next_round(self) -> int | None:
        """The round that someone who joins now begins in, if one is left."""
        number = self.race.round + 1 if self.race.starts else 1
        return number if number <= self.race.rounds and not self.race.cancelled else None

    @cached_property
    def is_stalled(self) -> bool:
        """Whether all who keep the round going have not opened their game, or have stopped moving."""
        since = self.now - IDLE_AFTER_MS
        if self.phase != "racing" or self.is_paused or self._waits_until > self.now:
            return False
        return not any(
            entrant.run_id and not entrant.over and max(entrant.moved, self.race.began) > since
            for entrant in self.playing
        )

    def with_race(self, **changes: Any) -> Self:
        return replace(self, race=replace(self.race, **changes))

    def with_racer(self, racer_id: int, **changes: Any) -> Self:
        racers = [replace(each, **changes) if each.id == racer_id else each for each in self.racers]
        return replace(self, racers=racers)

    def namesakes_for(self, name: str, number: int, *, besides: Racer | None = None, least: int = 0) -> int:
        """What would tell this name from the others here."""
        others = (each for each in self.entrants if each.player_id and each is not besides)
        held = ((each.name, each.number, each.namesakes) for each in others)
        return free_namesakes(held, name, number, least)

    def may_rename(self, own: Racer) -> bool:
        """Until their first move, so that a name still being typed at the start is not lost."""
        is_beginning = self.phase in ("lobby", "countdown", "racing") and not own.board and own.tries == 1
        is_new = own.first_round > self.race.round or (own.first_round == self.race.round and is_beginning)
        return is_new and not own.has_fixed_name and self.phase != "finished"

    def may_end_round(self, player: Player | None) -> bool:
        """The host may. Where there is none, a racer who is out may, if nobody else is really playing."""
        if self.race.host_id:
            return self.is_host(player)
        own = self.entrant_for(player)
        return bool(own and own.over and self.is_stalled)

    @cached_property
    def earlier_players(self) -> frozenset[int | None]:
        """The racers of the room that this is the rematch of."""
        return frozenset()

    def is_locked_for(self, player: Player | None) -> bool:
        if not self.race.locked or self.is_host(player):
            return False
        return not (player and self.race.admits_earlier_racers and player.id in self.earlier_players)

    def entrant_for(self, player: Player | None) -> AnyRacer | None:
        return self._by_player.get(player.id) if player else None

    def is_host(self, player: Player | None) -> bool:
        return player is not None and self.race.host_id == player.id

    def may_start(self, player: Player | None) -> bool:
        """The host may, and where there is none, any racer."""
        return self.is_host(player) if self.race.host_id else self.entrant_for(player) is not None

    def was_removed(self, player: Player | None) -> bool:
        return player is not None and player.id in self.removed_players

    def plays_now(self, player: Player | None) -> bool:
        own = self.entrant_for(player)
        return bool(own and self.phase == "racing" and not own.over and own.first_round <= self.race.round)

    def plays_next(self, player: Player | None) -> bool:
        """Whether the countdown is to a round of theirs."""
        own = self.entrant_for(player)
        return bool(own and self.phase == "countdown" and own.first_round <= self.race.round)

    @cached_property
    def _by_player(self) -> dict[int | None, AnyRacer]:
        return {entrant.player_id: entrant for entrant in self.entrants if entrant.is_present}


AnyRoom = TypeVar("AnyRoom", bound=RoomState[Racer])
