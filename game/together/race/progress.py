"""Stores what the clock and the racers' moves have brought about: a round's start and end, a lapsed code.

No timer runs. Whoever first finds a step due stores it before anything is shown, and no clock takes it back.
"""

import uuid

from django.db.models import F, Max, QuerySet

from game import clock, models
from game.store import sql
from game.together.race.locks import holding_race

KIND = "race"
COUNTDOWN_MS = 5_000
# After this, nobody waits for a racer who has not opened their game.
ABSENT_AFTER_MS = 30_000
# A lobby, or the pause between two rounds, that nobody takes further.
ABANDONED_AFTER_MS = clock.DAY
# More than hosts that share a database differ by.
_SET_BACK_MS = 10_000
_SEAT_RUNS = "UPDATE game_racer SET run_id=dealt.column2 FROM (VALUES {rows}) AS dealt WHERE id=dealt.column1"


def up_to_date(race: models.Race) -> models.Race:
    """Call it outside any transaction. It writes only if a step is due."""
    if not _is_due(race, clock.now()):
        return race
    with holding_race(race) as race:
        advance(race)
    return race


def advance(race: models.Race) -> None:
    """Takes and saves every step that is due. Call it with the race and its players held."""
    now = clock.now()
    if _was_set_back(race, now):
        _follow_clock_back(race, now)
    if race.phase == "countdown" and now >= race.starts:
        race.phase = "racing"
        if now < race.ends:
            _deal(race, now)
    if race.phase == "racing" and _is_round_over(race, now):
        race.phase = "between"
    if race.phase == "between" and race.round >= race.rounds:
        race.phase = "finished"
    if _has_lapsed(race, now):
        race.code = race.networks = ""
    race.save()


def still_racing(race: models.Race) -> QuerySet[models.Racer]:
    """Those who can move now. A whole class asks in the same second, which is too often to read the room."""
    racers = race.racers.filter(removed=False, over=False, first_round__lte=race.round)
    return racers if race.phase == "racing" else racers.none()


def _is_due(race: models.Race, now: int) -> bool:
    return (
        (race.phase == "countdown" and now >= race.starts)
        or (race.phase == "racing" and _is_round_over(race, now))
        or _was_set_back(race, now)
        or _has_lapsed(race, now)
    )


def _is_round_over(race: models.Race, now: int) -> bool:
    if now >= race.ends:
        return True
    awaited = still_racing(race)
    if now < race.began + ABSENT_AFTER_MS:
        return not awaited.exists()
    if awaited.filter(run__isnull=False).exists():
        return False
    return not awaited.exists() or race.racers.filter(removed=False, over=True, run__isnull=False).exists()


def _has_lapsed(race: models.Race, now: int) -> bool:
    last_used = max(race.created, race.ends, race.reopened)
    return bool(race.code) and (race.phase == "finished" or now >= last_used + ABANDONED_AFTER_MS)


def _was_set_back(race: models.Race, now: int) -> bool:
    return race.phase in ("countdown", "racing") and now < _began(race) - _SET_BACK_MS


def _began(race: models.Race) -> int:
    return race.starts - COUNTDOWN_MS if race.phase == "countdown" else race.began


def _follow_clock_back(race: models.Race, now: int) -> None:
    """The round keeps the time that it had left at its last move, and does not gain the clock's hour."""
    last_move = race.racers.aggregate(at=Max("moved"))["at"] or 0
    step = max(_began(race), last_move) - now
    race.ends -= step
    if race.phase == "countdown":
        race.starts -= step
    else:
        race.set_back += step
    race.racers.filter(moved__gt=now).update(moved=F("moved") - step)


def _deal(race: models.Race, now: int) -> None:
    """One run for each whose game is loaded and waiting, all in one go so that all begin together.

    Anyone else gets theirs by asking for the page, as does a player who is being merged just now.
    """
    waiting = still_racing(race).filter(is_ready=True, is_spare=False, run=None, player__is_busy=False)
    players = dict(waiting.values_list("pk", "player_id"))
    shared = {"kind": KIND, "edition_id": race.edition_id, "mode": "pure", "seed": race.seed}
    runs = models.Run.objects.bulk_create(
        models.Run(player_id=player_id, uuid=str(uuid.uuid4()), created=now, touched=now, **shared)
        for player_id in players.values()
    )
    sql.with_rows(_SEAT_RUNS, [(racer_id, run.pk) for racer_id, run in zip(players, runs, strict=True)])
