"""Making, joining and playing a race. It is only rows and times, so it outlives any restart."""

import secrets

from django.db import transaction
from django.db.models import OuterRef, Q, Subquery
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
from game.together.race.codes import unused_code
from game.together.race.friendly_names import friendly_name
from game.together.race.options import Options, options_of
from game.together.race.room import FEWEST_RACERS, Room, read_room

KIND = "race"
RACES_LISTED = 10
COUNTDOWN_MS = 5_000
# With those who were removed or deleted their data.
MOST_EVER_JOINED = 500


def find_race(token: str) -> models.Race | None:
    return models.Race.objects.filter(token=token).select_related("rematch").first()


def races_of(player: PlayerRef | None) -> list[models.Race]:
    """The newest few that they have joined or host."""
    player_id = player.id if player else 0
    places = models.Racer.objects.filter(player_id=player_id, removed=False)
    theirs = models.Race.objects.filter(Q(pk__in=places.values("race_id")) | Q(host_id=player_id))
    return list(theirs.order_by("-id")[:RACES_LISTED])


def race_topic(race: models.Race) -> str:
    return f"race:{race.pk}"


def announce(race: models.Race) -> None:
    hub.announce_on_commit(race_topic(race))


def locked_room(race: models.Race) -> Room:
    """The race as it is now, held until the transaction ends; everyone on its page then hears of it."""
    announce(race)
    # A weaker lock than FOR UPDATE, which rows that only point at the race need not wait for.
    return read_room(models.Race.objects.select_for_update(no_key=True).get(pk=race.pk))


def create_race(revision: str, options: Options, caller: Caller) -> models.Race:
    with holding_own_player(caller) as player:
        return _new_race(revision, options, player)


def join(race: models.Race, caller: Caller) -> None:
    with holding_own_player(caller) as player:
        _enter(locked_room(race), player)


def leave(race: models.Race, player: PlayerRef | None) -> None:
    """Only before their first round."""
    with transaction.atomic():
        room = locked_room(race)
        own = room.entrant_for(player)
        if own and (not room.race.starts or own.first_round > room.race.round):
            race.racers.filter(pk=own.id).delete()


def start(race: models.Race, player: PlayerRef | None) -> None:
    """Starts the next round. Its seed is drawn now, and no run holds it until the countdown has ended."""
    with transaction.atomic():
        room = locked_room(race)
        _require_starter(room, player)
        race = room.race
        if room.phase not in ("lobby", "between"):
            return
        if not room.can_start:
            raise Declined(_("A race needs at least %(fewest)s players.") % {"fewest": FEWEST_RACERS})
        if room.phase == "between":
            _put_round_away(race)
            race.round += 1
        _fix_names(race)
        race.seed = secrets.randbits(32)
        race.starts = clock.now() + COUNTDOWN_MS
        race.ends = race.starts + race.minutes * clock.MINUTE
        race.save()


def run_to_play(room: Room, player: PlayerRef | None, caller: Caller) -> models.Run | None:
    """The player's run while they are racing, made when it is first asked for."""
    own = room.entrant_for(player)
    if own is None or not room.plays_now(player):
        return None
    if own.run_id:
        return models.Run.objects.filter(pk=own.run_id).first()
    with holding_own_player(caller) as player:
        room = locked_room(room.race)
        if not room.plays_now(player):
            return None
        race = room.race
        racer = race.racers.get(player_id=player.id)
        racer.run = racer.run or create_run_of_kind(player, KIND, race.edition_id, "pure", race.seed)
        racer.save(update_fields=["run"])
    return racer.run


def rematch(race: models.Race, caller: Caller) -> models.Race:
    """The host, or else the first to ask, opens the next lobby, and the others join that one."""
    with holding_own_player(caller) as player:
        room = locked_room(race)
        race = room.race
        if not room.is_host(player) and not room.entrant_for(player):
            raise Declined(_("You are not in this race."))
        if room.phase != "finished":
            raise Declined(_("This race has not finished."))
        if race.rematch is None:
            _require_starter(room, player)
            race.rematch = _new_race(race.edition_id, options_of(race), player)
            race.save(update_fields=["rematch"])
        elif not room.is_host(player) and (following := locked_room(race.rematch)).next_round:
            _enter(following, player)
        return race.rematch


def _new_race(revision: str, options: Options, player: PlayerRef) -> models.Race:
    _check_storage(player)
    allowances.new_races.spend(player.key)
    race = models.Race.objects.create(
        edition_id=revision,
        code=unused_code(),
        host_id=player.id if options.is_hosted else None,
        seats=options.seats,
        minutes=options.minutes,
        rounds=options.rounds,
        gives_names=options.gives_names,
    )
    if not options.is_hosted:
        _enter(read_room(race), player)
    return race


def _enter(room: Room, player: PlayerRef) -> None:
    race = room.race
    if room.entrant_for(player):
        return
    if room.was_removed(player):
        raise Declined(_("The host has removed you from this race."))
    if room.next_round is None:
        is_over = room.phase == "finished"
        raise Declined(
            _("This race is over.") if is_over else _("This race has started, but you can watch it.")
        )
    if race.locked and not room.is_host(player):
        raise Declined(_("The host has locked this room, but you can watch."))
    if room.is_full or race.racers.count() >= MOST_EVER_JOINED:
        raise Declined(_("This race has its %(most)s players, but you can watch it.") % {"most": race.seats})
    _check_storage(player)
    race.racers.create(
        player_id=player.id,
        first_round=room.next_round,
        name=friendly_name(entrant.name for entrant in room.entrants) if race.gives_names else "",
        has_fixed_name=race.gives_names,
    )


def _put_round_away(race: models.Race) -> None:
    played = race.racers.filter(first_round__lte=race.round)
    models.PastRound.objects.bulk_create(
        models.PastRound(
            racer=racer,
            round=race.round,
            starts=race.starts,
            ends=race.ends,
            run_id=racer.run_id,
            score=racer.score,
        )
        for racer in played
    )
    played.update(run=None, score=0, board="", over=Q(player=None))


def _fix_names(race: models.Race) -> None:
    """So that nobody can change what a result says."""
    own_name = models.Player.objects.filter(pk=OuterRef("player_id")).values("name")
    unfixed = race.racers.filter(has_fixed_name=False, player__isnull=False)
    unfixed.update(name=Subquery(own_name), has_fixed_name=True)


def _check_storage(player: PlayerRef) -> None:
    """A room, and a place in one, is kept even if no run is ever opened."""
    places = models.Racer.objects.filter(player_id=player.id).count()
    check_runs(places + models.Race.objects.filter(host_id=player.id).count() + 1)


def _require_starter(room: Room, player: PlayerRef | None) -> None:
    if not room.may_start(player):
        raise Declined(
            _("Only the host can do that.") if room.race.host_id else _("You are not in this race.")
        )
