"""A race as it stands, read in two queries. It is the same for every viewer, and is never changed."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from django.db.models import QuerySet
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game import clock, models
from game.store.players import PlayerRef
from game.together.names import name_key
from game.together.race.namesakes import Namesakes, numbered
from game.together.race.one_line import one_line
from game.together.ranking import ranked

FEWEST_RACERS = 2
# A lobby, or the pause between two rounds, that nobody takes further.
ABANDONED_AFTER_MS = clock.DAY

Phase = Literal["lobby", "countdown", "racing", "between", "finished"]


@dataclass(frozen=True)
class Entrant:
    id: int
    """Of their `Racer`."""
    player_id: int | None
    number: int
    """From 1, in the order of joining."""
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
    removed_players: frozenset[int]
    now: int
    """When it was read."""

    @cached_property
    def playing(self) -> list[Entrant]:
        """Those who are in the latest round."""
        return [entrant for entrant in self.entrants if entrant.first_round <= self.race.round]

    @cached_property
    def table(self) -> list[tuple[int, Entrant]]:
        """Those playing, each with their place over all rounds, the best first."""
        return ranked(self.playing)

    @cached_property
    def phase(self) -> Phase:
        race = self.race
        if not race.starts:
            return "finished" if race.cancelled else "lobby"
        if self.now < race.starts:
            return "countdown"
        if self.now < race.ends and not all(entrant.over for entrant in self.playing):
            return "racing"
        return "between" if race.round < race.rounds else "finished"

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
        last_used = max(self.race.created, self.race.ends, self.race.reopened)
        return self.phase != "finished" and self.now >= last_used + ABANDONED_AFTER_MS

    @property
    def seated(self) -> int:
        return sum(entrant.is_present for entrant in self.entrants)

    @property
    def is_full(self) -> bool:
        return self.seated >= self.race.seats

    @property
    def can_start(self) -> bool:
        return self.phase == "between" or (self.phase == "lobby" and len(self.entrants) >= FEWEST_RACERS)

    @property
    def next_round(self) -> int | None:
        """The round that someone who joins now begins in, if one is left."""
        number = self.race.round + 1 if self.race.starts else 1
        return number if number <= self.race.rounds and not self.race.cancelled else None

    def namesakes_for(self, name: str, *, besides: Entrant | None = None) -> int:
        """What would tell this name from the others here."""
        names = Namesakes()
        for entrant in self.entrants:
            if entrant.player_id and entrant is not besides:
                names.keep(entrant.name, entrant.number, entrant.namesakes)
        return names.add(name, 0)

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

    @cached_property
    def _by_player(self) -> dict[int | None, Entrant]:
        return {entrant.player_id: entrant for entrant in self.entrants if entrant.is_present}


def still_racing(race: models.Race) -> QuerySet[models.Racer]:
    """Those who can move now. A whole class asks in the same second, which is too often to read the room."""
    racers = race.racers.filter(removed=False, over=False, first_round__lte=race.round)
    return racers if race.starts <= clock.now() < race.ends else racers.none()


def read_room(race: models.Race) -> Room:
    past_scores: dict[int, dict[int, int]] = defaultdict(dict)
    if race.round > 1:
        past = models.PastRound.objects.filter(racer__race=race, round__lt=race.round)
        for racer_id, number, score in past.values_list("racer_id", "round", "score"):
            past_scores[racer_id][number] = score
    rows = race.racers.order_by("id").values_list(
        *("id", "player_id", "player__name", "name", "has_fixed_name", "namesakes"),
        *("first_round", "score", "board", "over", "run_id", "removed", "is_spare"),
        named=True,
    )
    shown = [(number, row) for number, row in enumerate(rows, start=1) if not row.removed]
    replaced, names = set(race.replaced_names.split()), Namesakes()
    for number, row in shown:
        if row.has_fixed_name and row.player_id:
            names.keep(row.name, number, row.namesakes)
    entrants = []
    for number, row in shown:
        name, namesakes = row.name, row.namesakes
        if row.player_id and not row.has_fixed_name:
            name = "" if replaced and name_key(row.player__name) in replaced else row.player__name
            namesakes = names.add(name, number)
        entrants.append(
            Entrant(
                id=row.id,
                player_id=row.player_id,
                number=number,
                name=name,
                has_fixed_name=row.has_fixed_name,
                namesakes=namesakes,
                first_round=row.first_round,
                past_scores=past_scores[row.id],
                round_score=row.score,
                board=row.board,
                over=row.over,
                run_id=row.run_id,
                is_spare=row.is_spare,
            )
        )
    removed = frozenset(row.player_id for row in rows if row.removed and row.player_id and not row.is_spare)
    return Room(race, entrants, removed, clock.now())
