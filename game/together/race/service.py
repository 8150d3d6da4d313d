"""Making, joining and playing a race. It is only rows and times, so it outlives any restart.

Locks are taken in one order: players by id, then races by id. A racer's row is written only under its
player's lock, or once that player is busy, so the writer never waits for one.
"""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.limits import allowances
from game.live import hub
from game.players.devices import holding_own_player
from game.players.new_runs import create_run_of_kind
from game.store.players import PlayerRef
from game.store.steps import in_order
from game.store.storage import check_runs
from game.together.names import clean_name, name_key, set_name
from game.together.race.codes import note_network, unused_code
from game.together.race.friendly_names import friendly_name
from game.together.race.options import Options, options_of
from game.together.race.room import FEWEST_RACERS, Entrant, Room, read_room

KIND = "race"
RACES_LISTED = 10
COUNTDOWN_MS = 5_000
# With those who were removed or deleted their data.
MOST_EVER_JOINED = 500


def find_race(token: str) -> models.Race | None:
    return models.Race.objects.filter(token=token).select_related("rematch").first()


def all_races_of(player: PlayerRef | None) -> QuerySet[models.Race]:
    """Those that they have joined or host, the newest first."""
    player_id = player.id if player else 0
    places = models.Racer.objects.filter(player_id=player_id, removed=False).values("race_id")
    hosted = models.Race.objects.filter(host_id=player_id).values("pk")
    # A union, as PostgreSQL answers an OR of the two by reading every race.
    return models.Race.objects.filter(pk__in=places.union(hosted)).order_by("-id")


def races_of(player: PlayerRef | None) -> list[models.Race]:
    return list(all_races_of(player)[:RACES_LISTED])


def race_topic(race: models.Race) -> str:
    return f"race:{race.pk}"


def announce(race: models.Race) -> None:
    hub.announce_on_commit(race_topic(race))


def locked_room(race: models.Race) -> Room:
    """The race as it is now, held until the transaction ends; everyone on its page then hears of it."""
    announce(race)
    # A weaker lock than FOR UPDATE, which rows that only point at the race need not wait for.
    held = models.Race.objects.select_for_update(no_key=True).filter(pk=race.pk).first()
    if held is None:
        raise Declined(_("This race is over."))
    return read_room(held)


@contextmanager
def holding_room(race: models.Race) -> Iterator[Room]:
    """A transaction that may change any racer. Their moves wait until it ends."""
    with in_order():
        players = models.Player.objects.filter(pk__in=race.racers.values("player_id"))
        list(players.order_by("pk").select_for_update(no_key=True).values_list("pk"))
        yield locked_room(race)


def create_race(revision: str, options: Options, caller: Caller) -> models.Race:
    with holding_own_player(caller) as player:
        return _new_race(revision, options, player, caller.address)


def reopen(room: Room, player: PlayerRef | None, address: str) -> Room:
    """A room that was made on Friday needs a code on Monday, when its host comes back to it."""
    if not (room.is_abandoned and room.is_host(player)):
        return room
    with in_order():
        race = locked_room(room.race).race
        race.reopened, race.code = clock.now(), race.code or unused_code()
        race.save(update_fields=["reopened", "code"])
        note_network(race, address)
    return read_room(race)


def join(race: models.Race, caller: Caller) -> None:
    with holding_own_player(caller) as player:
        _enter(locked_room(race), player, caller.address)


def choose_name(race: models.Race, typed: str | None, caller: Caller) -> None:
    """A name typed on the room's page becomes the player's own. None is a form without one."""
    if typed is None or race.gives_names:
        return
    name = clean_name(typed)
    if name and name_key(name) in race.replaced_names.split():
        raise Declined(_("The host has replaced that name. Choose another."))
    set_name(typed, caller)


def leave(race: models.Race, player: PlayerRef | None) -> None:
    """Only before their first round."""
    with in_order():
        room = locked_room(race)
        own = room.entrant_for(player)
        if own and (not room.race.starts or own.first_round > room.race.round):
            race.racers.filter(pk=own.id).delete()


def start(race: models.Race, player: PlayerRef | None, round_number: int = 0) -> None:
    """Starts the next round, unless the page that asks names another and so is out of date.

    The seed is drawn now, and no run holds it until the countdown has ended.
    """
    _require_starter(read_room(race), player)  # So that nobody else can make the racers wait.
    with holding_room(race) as room:
        _require_starter(room, player)
        race = room.race
        if room.phase not in ("lobby", "between") or round_number not in (0, room.next_round):
            return
        if not room.can_start:
            raise Declined(
                ngettext(
                    "A race needs at least %(count)s player.",
                    "A race needs at least %(count)s players.",
                    FEWEST_RACERS,
                )
                % {"count": FEWEST_RACERS}
            )
        if room.phase == "between":
            _put_round_away(race)
            race.round += 1
        fix_names(room.entrants)
        race.code = race.code or unused_code()  # Pruning takes it during a long pause.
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
        own = room.entrant_for(player)
        if own is None or not room.plays_now(player):
            return None
        race = room.race
        racer = race.racers.get(pk=own.id)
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
            options = replace(options_of(race), rounds=race.rounds + race.rounds_dropped)
            race.rematch = _new_race(race.edition_id, options, player, caller.address, race.replaced_names)
            race.save(update_fields=["rematch"])
        if room.entrant_for(player) and (following := locked_room(race.rematch)).next_round:
            _enter(following, player, caller.address)
        return race.rematch


def fix_names(entrants: Iterable[Entrant]) -> None:
    """They keep the names that they are shown under, so that nobody can change what a result says."""
    racers = [
        models.Racer(pk=entrant.id, name=entrant.name, namesakes=entrant.namesakes, has_fixed_name=True)
        for entrant in entrants
        if entrant.player_id and not entrant.has_fixed_name
    ]
    models.Racer.objects.bulk_update(racers, ["name", "namesakes", "has_fixed_name"])


def _new_race(
    revision: str, options: Options, player: PlayerRef, address: str, replaced_names: str = ""
) -> models.Race:
    _check_storage(player)
    allowances.new_races.spend(player.key)
    race = models.Race.objects.create(
        edition_id=revision,
        created=clock.now(),
        code=unused_code(),
        host_id=player.id if options.is_hosted else None,
        seats=options.seats,
        minutes=options.minutes,
        rounds=options.rounds,
        gives_names=options.gives_names,
        replaced_names=replaced_names,
    )
    note_network(race, address)
    if not options.is_hosted:
        _enter(read_room(race), player, address)
    return race


def _enter(room: Room, player: PlayerRef, address: str) -> None:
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
        raise Declined(
            ngettext(
                "This race has its %(count)s player, but you can watch it.",
                "This race has its %(count)s players, but you can watch it.",
                race.seats,
            )
            % {"count": race.seats}
        )
    _check_storage(player)
    note_network(race, address)
    name = friendly_name(entrant.name for entrant in room.entrants) if race.gives_names else ""
    race.racers.create(
        player_id=player.id,
        first_round=room.next_round,
        name=name,
        namesakes=room.namesakes_for(name) if name else 0,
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
    played.update(run=None, score=0, board="", over=Q(player=None) | Q(is_spare=True))


def _check_storage(player: PlayerRef) -> None:
    """A room, and a place in one, is kept even if no run is ever opened."""
    places = models.Racer.objects.filter(player_id=player.id).count()
    check_runs(places + models.Race.objects.filter(host_id=player.id).count() + 1)


def _require_starter(room: Room, player: PlayerRef | None) -> None:
    if not room.may_start(player):
        raise Declined(
            _("Only the host can do that.") if room.race.host_id else _("You are not in this race.")
        )
