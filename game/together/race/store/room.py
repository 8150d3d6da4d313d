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
from game.matches.opponents.roster import OPPONENTS
from game.store.players import PlayerRef
from game.together.race.computers.mark import computer_mark
from game.together.race.computers.seats import MOST_COMPUTERS, Computer, computers_in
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
    opponent: str = ""
    """Only a computer has one. Its `id` is that of its seat, negated."""

    @property
    def label(self) -> str:
        """What to call them, in the active language."""
        if self.opponent:
            return OPPONENTS[self.opponent].name
        if self.has_left:
            return _("A player who left")
        return numbered(self.name or _("Player %(number)s") % {"number": self.number}, self.namesakes)

    @property
    def label_on_one_line(self) -> SafeString:
        return one_line(self.label)

    @property
    def mark(self) -> SafeString:
        return computer_mark(self.opponent) if self.opponent else team_mark(self.team)

    @property
    def seat_order(self) -> tuple[bool, int]:
        """People as they joined, and then computers."""
        return bool(self.opponent), abs(self.id)


@dataclass(frozen=True)
class Room(RoomState[Entrant]):
    row: models.Race
    members: Members | None = None
    computer_seats: tuple[Computer, ...] = ()

    @cached_property
    def computers(self) -> list[Entrant]:
        """They are in the table, but not among `racers`."""
        return [
            Entrant(
                -each.id, None, 0, opponent=each.opponent, past_scores=each.past_scores, **each.step._asdict()
            )
            for each in self.computer_seats
        ]

    @property
    def seated_computers(self) -> int:
        return sum(each.has_seat for each in self.computer_seats)

    @property
    def takes_computer(self) -> bool:
        has_seat = self.seated_computers < min(self.seats - self.seated, MOST_COMPUTERS)
        return has_seat and self.phase == "lobby" and not self.race.puzzles

    @property
    def awaited_computers(self) -> list[str]:
        """Those whose moves in this round no browser has sent yet."""
        return [each.opponent for each in self.computer_seats if each.lacks_game]

    @property
    def changes_at(self) -> int:
        moments = [super().changes_at, *(each.moves_at for each in self.computer_seats)]
        return min(filter(None, moments), default=0)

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
        return ranked(self.playing + self.computers)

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
    state, now = race_in(race), clock.now()
    computers = tuple(computers_in(race, state, now))
    return Room(state, racers, now, most_seats(), race, members_of(race), computers)
