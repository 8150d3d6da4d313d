"""A race as it stands. It is the same for every viewer, and is never changed."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, cast

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game import clock, models
from game.store.players import PlayerRef
from game.together.race.locks import holding_race, locked_race
from game.together.race.namesakes import Namesakes, numbered
from game.together.race.one_line import one_line
from game.together.race.options import most_seats
from game.together.race.progress import advance, up_to_date
from game.together.ranking import ranked

FEWEST_RACERS = 2
# Where there is no host, those who are out need not wait for a racer who has not moved for this long.
IDLE_AFTER_MS = 45_000

Phase = Literal["lobby", "countdown", "racing", "between", "finished"]


@dataclass(frozen=True)
class Entrant:
    id: int
    """Of their `Racer`."""
    player_id: int | None
    number: int
    """Stands in for an empty name."""
    name: str
    has_fixed_name: bool
    namesakes: int
    """Tells equal names apart: with 1, the label is "Sam (2)"."""
    first_round: int
    past_scores: dict[int, int]
    """By round."""
    round_score: int
    board: str
    over: bool
    run_id: int | None
    is_spare: bool = False
    """Their player was linked to another in this room, and goes on as that one."""
    run_uuid: str | None = None
    player_key: str | None = None
    moved: int = 0
    """When their last move in this round arrived, or 0."""

    @property
    def is_present(self) -> bool:
        """Whether they have a seat, and not only a result."""
        return self.player_id is not None and not self.is_spare

    @property
    def score(self) -> int:
        """Of all rounds."""
        return sum(self.past_scores.values()) + self.round_score

    @property
    def label(self) -> str:
        """What to call them, in the active language."""
        if self.player_id is None:
            return _("A player who left")
        return numbered(self.name or _("Player %(number)s") % {"number": self.number}, self.namesakes)

    @property
    def label_on_one_line(self) -> SafeString:
        return one_line(self.label)


@dataclass(frozen=True)
class Room:
    race: models.Race
    entrants: list[Entrant]
    """In the order of joining, with latecomers and without those removed."""
    removed: list[Entrant]
    """Those whom the host could let back in."""
    now: int
    """When it was read."""

    @property
    def everyone(self) -> list[Entrant]:
        return self.entrants + self.removed

    @cached_property
    def removed_players(self) -> frozenset[int | None]:
        return frozenset(entrant.player_id for entrant in self.removed)

    @cached_property
    def playing(self) -> list[Entrant]:
        """Those who are in the latest round."""
        return [entrant for entrant in self.entrants if entrant.first_round <= self.race.round]

    @cached_property
    def table(self) -> list[tuple[int, Entrant]]:
        """Those playing, each with their place over all rounds, the best first."""
        return ranked(self.playing)

    @property
    def phase(self) -> Phase:
        return cast("Phase", self.race.phase)

    @property
    def changes_at(self) -> int:
        """When the clock alone will end the phase, or 0."""
        return {"countdown": self.race.starts, "racing": self.race.ends}.get(self.phase, 0)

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
        return min(self.race.seats, most_seats())

    @property
    def is_full(self) -> bool:
        return self.seated >= self.seats

    @property
    def can_start(self) -> bool:
        return self.phase == "between" or (self.phase == "lobby" and len(self.entrants) >= FEWEST_RACERS)

    @property
    def next_round(self) -> int | None:
        """The round that someone who joins now begins in, if one is left."""
        number = self.race.round + 1 if self.race.starts else 1
        return number if number <= self.race.rounds and not self.race.cancelled else None

    @cached_property
    def is_stalled(self) -> bool:
        """Whether all who keep the round going have not opened their game, or have stopped moving."""
        since = self.now - IDLE_AFTER_MS
        return self.phase == "racing" and not any(
            entrant.run_id and not entrant.over and max(entrant.moved, self.race.began) > since
            for entrant in self.playing
        )

    def namesakes_for(self, name: str, number: int, *, besides: Entrant | None = None, least: int = 0) -> int:
        """What would tell this name from the others here."""
        names = Namesakes()
        for entrant in self.entrants:
            if entrant.player_id and entrant is not besides:
                names.keep(entrant.name, entrant.number, entrant.namesakes)
        return names.free(name, number, least)

    def may_rename(self, own: Entrant) -> bool:
        """Until their first move, so that a name still being typed at the start is not lost."""
        is_beginning = self.phase in ("lobby", "countdown", "racing") and not own.board
        is_new = own.first_round > self.race.round or (own.first_round == self.race.round and is_beginning)
        return is_new and not own.has_fixed_name and self.phase != "finished"

    def may_end_round(self, player: PlayerRef | None) -> bool:
        """The host may. Where there is none, a racer who is out may, if nobody else is really playing."""
        if self.race.host_id:
            return self.is_host(player)
        own = self.entrant_for(player)
        return bool(own and own.over and self.is_stalled)

    @cached_property
    def earlier_players(self) -> frozenset[int | None]:
        """Those whom a lock that came from the room before does not keep out."""
        if not self.race.admits_earlier_racers:
            return frozenset()
        earlier = models.Racer.objects.filter(race__rematch=self.race, removed=False)
        return frozenset(earlier.values_list("player_id", flat=True))

    def is_locked_for(self, player: PlayerRef | None) -> bool:
        if not self.race.locked or self.is_host(player):
            return False
        return player is None or player.id not in self.earlier_players

    def entrant_for(self, player: PlayerRef | None) -> Entrant | None:
        return self._by_player.get(player.id) if player else None

    def is_host(self, player: PlayerRef | None) -> bool:
        return player is not None and self.race.host_id == player.id

    def may_start(self, player: PlayerRef | None) -> bool:
        """The host may, and where there is none, any racer."""
        return self.is_host(player) if self.race.host_id else self.entrant_for(player) is not None

    def was_removed(self, player: PlayerRef | None) -> bool:
        return player is not None and player.id in self.removed_players

    def plays_now(self, player: PlayerRef | None) -> bool:
        own = self.entrant_for(player)
        return bool(own and self.phase == "racing" and not own.over and own.first_round <= self.race.round)

    def plays_next(self, player: PlayerRef | None) -> bool:
        """Whether the countdown is to a round of theirs."""
        own = self.entrant_for(player)
        return bool(own and self.phase == "countdown" and own.first_round <= self.race.round)

    @cached_property
    def _by_player(self) -> dict[int | None, Entrant]:
        return {entrant.player_id: entrant for entrant in self.entrants if entrant.is_present}


def read_room(race: models.Race) -> Room:
    """Call it outside any transaction, as it first stores any step that is due."""
    return stored_room(up_to_date(race))


def locked_room(race: models.Race) -> Room:
    """For a change to one's own place."""
    return stored_room(locked_race(race))


@contextmanager
def holding_room(race: models.Race) -> Iterator[Room]:
    """A transaction that may change any racer, and saves the race at its end."""
    with holding_race(race) as race:
        advance(race)
        yield stored_room(race)
        advance(race)


def stored_room(race: models.Race) -> Room:
    past_scores: dict[int, dict[int, int]] = defaultdict(dict)
    if race.round > 1:
        past = models.PastRound.objects.filter(racer__race=race, round__lt=race.round)
        for racer_id, number, score in past.values_list("racer_id", "round", "score"):
            past_scores[racer_id][number] = score
    rows = race.racers.order_by("id").values_list(
        *("id", "player_id", "number", "name", "has_fixed_name", "namesakes", "first_round", "score"),
        *("board", "over", "run_id", "is_spare", "run__uuid", "player__key", "moved", "removed"),
        named=True,
    )
    entrants, removed = [], []
    for row in rows:
        entrant = Entrant(
            id=row.id,
            player_id=row.player_id,
            number=row.number,
            name=row.name,
            has_fixed_name=row.has_fixed_name,
            namesakes=row.namesakes,
            first_round=row.first_round,
            past_scores=past_scores[row.id],
            round_score=row.score,
            board=row.board,
            over=row.over,
            run_id=row.run_id,
            is_spare=row.is_spare,
            run_uuid=row.run__uuid,
            player_key=row.player__key,
            moved=row.moved,
        )
        if not row.removed:
            entrants.append(entrant)
        elif entrant.is_present:
            removed.append(entrant)
    return Room(race, entrants, removed, clock.now())
