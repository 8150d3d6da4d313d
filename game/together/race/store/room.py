"""A room as read from its rows, with what its pages need beside the rules."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F, Q
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game import clock, models
from game.store.players import PlayerRef
from game.together.race.one_line import one_line
from game.together.race.options import most_seats
from game.together.race.rules import teams
from game.together.race.rules.equal_names import numbered
from game.together.race.rules.room import Racer, RoomState
from game.together.race.store.locks import locked_race
from game.together.race.store.members import Members, members_of, names_in
from game.together.race.store.progress import race_in, up_to_date
from game.together.race.team_marks import team_mark
from game.together.ranking import ranked


@dataclass(frozen=True)
class Entrant(Racer):
    run_uuid: str | None = None
    player_key: str | None = None
    member_id: int | None = None
    has_left: bool = False
    """They deleted their data or, in a group's room, are no longer in the group."""

    @property
    def label(self) -> str:
        """What to call them, in the active language."""
        if self.has_left:
            return _("A player who left")
        return numbered(self.name or _("Player %(number)s") % {"number": self.number}, self.namesakes)

    @property
    def label_on_one_line(self) -> SafeString:
        return one_line(self.label)

    @property
    def mark(self) -> SafeString:
        return team_mark(self.team)


@dataclass(frozen=True)
class Room(RoomState[Entrant]):
    row: models.Race
    members: Members | None = None

    def is_closed_to(self, viewer: PlayerRef | None) -> bool:
        return self.members is not None and not (viewer and viewer.id in self.members.players)

    @property
    def hides_table(self) -> bool:
        return self.members is not None and self.members.group.hides_table

    def hides_results_from(self, viewer: PlayerRef | None) -> bool:
        """Whether they may see no score, board or place but their own score."""
        return self.hides_table and not (self.members and viewer and viewer.id in self.members.leaders)

    @cached_property
    def table(self) -> list[tuple[int, Entrant]]:
        """Those playing, each with their place over all rounds, the best first."""
        return ranked(self.playing)

    @cached_property
    def team_table(self) -> list[tuple[int, teams.Team]]:
        return ranked(teams.scored(self))

    @cached_property
    def earlier_players(self) -> frozenset[int | None]:
        earlier = models.Racer.objects.filter(race__rematch=self.row, removed=False)
        return frozenset(earlier.values_list("player_id", flat=True))


def read_room(race: models.Race) -> Room:
    """Call it outside any transaction, as it first stores any step that is due."""
    return stored_room(up_to_date(race))


def locked_room(race: models.Race) -> Room:
    """For a change to one's own place."""
    return stored_room(locked_race(race))


def stored_room(race: models.Race) -> Room:
    past_scores: dict[int, dict[int, int]] = defaultdict(dict)
    if race.round > 1:
        past = models.PastRound.objects.filter(racer__race=race, round__lt=race.round)
        for racer_id, number, score in past.values_list("racer_id", "round", "score"):
            past_scores[racer_id][number] = score
    rows: Iterable[dict[str, Any]] = race.racers.order_by("id").values(
        *("id", "player_id", "member_id", "number", "name", "has_fixed_name", "namesakes", "first_round"),
        *("board", "over", "run_id", "is_spare", "moved", "removed", "tries", "try_score", "team"),
        round_score=F("score"),
        run_uuid=F("run__uuid"),
        player_key=F("player__key"),
        has_left=Q(member__player=None) if race.group_id else Q(player=None),
    )
    if race.group_id:
        names = names_in(race)
        rows = [row | names.get(row["member_id"], {}) for row in rows]
    racers = [Entrant(**row, past_scores=past_scores[row["id"]]) for row in rows]
    return Room(race_in(race), racers, clock.now(), most_seats(), race, members_of(race))
