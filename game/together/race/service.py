"""A race is only rows and two times, with no host and no timer, so it outlives anyone and any restart."""

import secrets
from typing import Literal

from django.db import transaction
from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.limits import allowances
from game.live import hub
from game.players.devices import holding_own_player
from game.players.new_runs import create_run_of_kind
from game.store.players import PlayerRef
from game.store.storage import check_runs

KIND = "race"
FEWEST_RACERS, MOST_RACERS = 2, 8
RACES_LISTED = 10
COUNTDOWN_MS = 5_000
RACE_MS = 3 * clock.MINUTE

Phase = Literal["lobby", "countdown", "racing", "finished"]


def find_race(token: str) -> models.Race | None:
    return models.Race.objects.filter(token=token).select_related("rematch").first()


def races_of(player: PlayerRef | None) -> list[models.Race]:
    """The newest few that they have joined."""
    joined = models.Race.objects.filter(racers__player_id=player.id if player else 0)
    return list(joined.order_by("-id").prefetch_related("racers")[:RACES_LISTED])


def racers_of(race: models.Race) -> list[models.Racer]:
    """In the order that they joined."""
    return list(race.racers.select_related("player", "run").order_by("id"))


def phase_of(race: models.Race, racers: list[models.Racer]) -> Phase:
    now = clock.now()
    if not race.starts:
        return "lobby"
    if now < race.starts:
        return "countdown"
    return "finished" if now >= race.ends or all(racer.over for racer in racers) else "racing"


def own_racer(racers: list[models.Racer], player: PlayerRef | None) -> models.Racer | None:
    return next((racer for racer in racers if player and racer.player_id == player.id), None)


def race_topic(race: models.Race) -> str:
    return f"race:{race.pk}"


def announce(race: models.Race) -> None:
    hub.announce_on_commit(race_topic(race))


def create_race(revision: str, caller: Caller) -> models.Race:
    with holding_own_player(caller) as player:
        return _new_race(revision, player)


def join(race: models.Race, caller: Caller) -> None:
    with holding_own_player(caller) as player:
        _enter(_locked(race), player)


def leave(race: models.Race, player: PlayerRef | None) -> None:
    with transaction.atomic():
        if player and not _locked(race).starts:
            race.racers.filter(player_id=player.id).delete()


def start(race: models.Race, player: PlayerRef | None) -> None:
    """Any racer may. The seed is drawn now, and no run holds it until the countdown has ended."""
    with transaction.atomic():
        race = _locked(race)
        _require_racer(race, player)
        if race.starts:
            return
        if race.racers.count() < FEWEST_RACERS:
            raise Declined(_("A race needs at least %(fewest)s players.") % {"fewest": FEWEST_RACERS})
        race.seed = secrets.randbits(32)
        race.starts = clock.now() + COUNTDOWN_MS
        race.ends = race.starts + RACE_MS
        race.save()


def run_to_play(race: models.Race, player: PlayerRef | None, caller: Caller) -> models.Run | None:
    """The player's run while they are racing, made when it is first asked for."""
    racers = racers_of(race)
    racer = own_racer(racers, player)
    if racer is None or racer.over or phase_of(race, racers) != "racing":
        return None
    if racer.run:
        return racer.run
    with holding_own_player(caller) as player:
        race = _locked(race)
        racer = _require_racer(race, player)
        racer.run = racer.run or create_run_of_kind(player, KIND, race.edition_id, "pure", race.seed)
        racer.save(update_fields=["run"])
    return racer.run


def rematch(race: models.Race, caller: Caller) -> models.Race:
    """The first to ask opens the next lobby, and the others join that one."""
    with holding_own_player(caller) as player:
        race = _locked(race)
        _require_racer(race, player)
        if phase_of(race, racers_of(race)) != "finished":
            raise Declined(_("This race has not finished."))
        if race.rematch is None:
            race.rematch = _new_race(race.edition_id, player)
            race.save(update_fields=["rematch"])
        elif not (following := _locked(race.rematch)).starts:
            _enter(following, player)
        return race.rematch


def _new_race(revision: str, player: PlayerRef) -> models.Race:
    _check_room(player)
    allowances.new_races.spend(player.key)
    race = models.Race.objects.create(edition_id=revision)
    race.racers.create(player_id=player.id)
    return race


def _enter(race: models.Race, player: PlayerRef) -> None:
    if race.racers.filter(player_id=player.id).exists():
        return
    if race.starts:
        raise Declined(_("This race has started, but you can watch it."))
    if race.racers.count() >= MOST_RACERS:
        raise Declined(_("This race has its %(most)s players, but you can watch it.") % {"most": MOST_RACERS})
    _check_room(player)
    race.racers.create(player_id=player.id)


def _check_room(player: PlayerRef) -> None:
    """A place in a race is kept even if its run is never opened."""
    check_runs(models.Racer.objects.filter(player_id=player.id).count() + 1)


def _require_racer(race: models.Race, player: PlayerRef | None) -> models.Racer:
    racer = race.racers.filter(player_id=player.id).first() if player else None
    if racer is None:
        raise Declined(_("You are not in this race."))
    return racer


def _locked(race: models.Race) -> models.Race:
    """The race as it is now, held until the transaction ends; everyone on its page then hears of it."""
    announce(race)
    # A weaker lock than FOR UPDATE, which rows that only point at the race need not wait for.
    return models.Race.objects.select_for_update(no_key=True).get(pk=race.pk)
