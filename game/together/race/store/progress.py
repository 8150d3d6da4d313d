"""Stores what the clock and the racers' moves have brought about: a round's start and end, a lapsed code.

No timer runs. Whoever first finds a step due stores it before anything is shown, and no clock takes it back.
"""

import uuid
from dataclasses import dataclass, fields
from operator import attrgetter

from django.db.models import F, Max, QuerySet

from game import clock, models
from game.store.database import sql
from game.together.race.computers.seats import settle_round
from game.together.race.rules.race import MOST_TRIES, Race, is_step_due, next_step
from game.together.race.store.locks import holding_race
from game.together.race.store.members import tell_group
from game.together.race.store.moves import count_held_moves
from game.together.race.store.puzzles import puzzle_of

KIND = "race"
_columns_of = attrgetter(*(field.name for field in fields(Race)))
_SEAT_RUNS = "UPDATE game_racer SET run_id=dealt.column2 FROM (VALUES {rows}) AS dealt WHERE id=dealt.column1"


def race_in(row: models.Race) -> Race:
    return Race(*_columns_of(row))


def copy_into(row: models.Race, race: Race) -> None:
    for column, value in vars(race).items():
        setattr(row, column, value)


def up_to_date(row: models.Race) -> models.Race:
    """Call it outside any transaction. It writes only if a step is due."""
    if is_step_due(race_in(row), clock.now(), _StoredRacers(row)):
        with holding_race(row) as row:
            advance(row)
    return row


def advance(row: models.Race) -> None:
    """Takes and saves every step that is due. Call it with the race and its players held."""
    race, now = race_in(row), clock.now()
    while (after := next_step(race, now, _StoredRacers(row))) != race:
        copy_into(row, after)
        if set_back := race.ends - after.ends:
            row.racers.filter(moved__gt=now).update(moved=F("moved") - set_back)
        if race.resumes and not after.resumes:
            count_held_moves(row, race.resumes)
        if (race.phase, after.phase) == ("countdown", "racing") and now < after.ends:
            _deal(row, now)
        if (race.phase, after.phase) == ("racing", "between"):
            settle_round(row, after)
        race = after
    row.save()
    tell_group(row)


def still_racing(race: models.Race) -> QuerySet[models.Racer]:
    """Those who can move now. A whole class asks in the same second, which is too often to read the room."""
    racers = race.racers.filter(removed=False, over=False, first_round__lte=race.round)
    return racers if race.phase == "racing" else racers.none()


@dataclass
class _StoredRacers:
    row: models.Race

    def last_move(self) -> int:
        return self.row.racers.aggregate(at=Max("moved"))["at"] or 0

    def any_left(self) -> bool:
        return still_racing(self.row).exists()

    def any_playing(self) -> bool:
        return still_racing(self.row).filter(run__isnull=False).exists()

    def any_played_out(self) -> bool:
        return self.row.racers.filter(removed=False, over=True, run__isnull=False).exists()

    def last_out_with_a_try(self) -> int:
        seated = self.row.racers.filter(removed=False, is_spare=False, player__isnull=False)
        return seated.filter(over=True, tries__lt=MOST_TRIES).aggregate(at=Max("moved"))["at"] or 0


def _deal(race: models.Race, now: int) -> None:
    """One run for each whose game is loaded and waiting, all in one go so that all begin together.

    Anyone else gets theirs by asking for the page, as does a player who is being merged just now.
    """
    waiting = still_racing(race).filter(is_ready=True, is_spare=False, run=None, player__is_busy=False)
    players = dict(waiting.values_list("pk", "player_id"))
    shared = {"kind": KIND, "edition_id": race.edition_id, "mode": "pure", "seed": race.seed}
    if puzzle := puzzle_of(race):
        shared |= puzzle.run_columns()
    runs = models.Run.objects.bulk_create(
        models.Run(player_id=player_id, uuid=str(uuid.uuid4()), created=now, touched=now, **shared)
        for player_id in players.values()
    )
    sql.with_rows(_SEAT_RUNS, [(racer_id, run.pk) for racer_id, run in zip(players, runs, strict=True)])
