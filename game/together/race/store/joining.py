"""Making, joining and leaving a race."""

from dataclasses import replace

from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.limits import allowances
from game.players.admission import admit
from game.players.bars import refuse_if_barred
from game.players.devices import holding_own_player
from game.store.database.steps import in_order
from game.store.players import PlayerRef
from game.store.storage import check_runs
from game.together.race.computers.seats import carry_into, make_way
from game.together.race.options import Options, options_of
from game.together.race.rules import admission
from game.together.race.rules.refusals import Refused
from game.together.race.rules.rounds import require_starter
from game.together.race.store.changes import refusals_in_words
from game.together.race.store.codes import note_network, unused_code
from game.together.race.store.locks import locked_race
from game.together.race.store.members import check_may_open, member_in, tell_group
from game.together.race.store.naming import Label, earlier_seat, label_for_newcomer
from game.together.race.store.revoking import note_leaving
from game.together.race.store.room import Room, locked_room, read_room, stored_room

# With those who were removed or deleted their data.
MOST_EVER_JOINED = 500
# The `first_round` of someone who was removed before this room was opened.
NO_ROUND = 1_000
_REMOVALS_CARRIED = 200


def create_race(revision: str, options: Options, caller: Caller) -> models.Race:
    with holding_own_player(caller) as player:
        return open_race(revision, options, player, caller.address)


def open_race(revision: str, options: Options, player: PlayerRef, address: str) -> models.Race:
    """Call it with the player's lock."""
    race = _new_race(revision, options, player, address)
    if not options.is_hosted:
        _enter(stored_room(race), player, address)
    return race


def reopen(room: Room, player: PlayerRef | None, address: str) -> Room:
    """A room that was made on Friday needs a code on Monday, when its host comes back to it."""
    if not (room.is_abandoned and room.is_host(player)):
        return room
    with in_order():
        race = locked_race(room.row)
        race.reopened, race.code = clock.now(), race.code or unused_code()
        race.save(update_fields=["reopened", "code"])
        note_network(race, address)
    return read_room(race)


def join(race: models.Race, caller: Caller, typed_name: str | None = None) -> None:
    with holding_own_player(caller) as player:
        _enter(locked_room(race), player, caller.address, typed_name)


def check_takes_strangers(room: Room) -> None:
    """Unlike other visitors, a stranger who cannot join may not watch."""
    if not room.is_open or room.next_round is None or room.race.locked or room.is_full:
        raise Declined(_("This room is not taking new players just now. Ask its host."))


def join_as_stranger(race: models.Race, caller: Caller, typed_name: str | None) -> None:
    """Joining lets them into the site too. If they are refused, nothing is stored."""
    with holding_own_player(caller) as player:
        room = locked_room(race)
        if not room.entrant_for(player):
            check_takes_strangers(room)
        _enter(room, player, caller.address, typed_name)
        admit(player.id)


def leave(race: models.Race, player: PlayerRef | None) -> None:
    with in_order():
        room = locked_room(race)
        if (own := room.entrant_for(player)) and admission.may_leave(room, own):
            note_leaving(race, own.id)
            race.racers.filter(pk=own.id).delete()


def rematch(race: models.Race, caller: Caller) -> models.Race:
    """The host, or else the first to ask, opens the next lobby, and the others join that one."""
    with holding_own_player(caller) as player:
        room = locked_room(race)
        race = room.row
        if not room.is_host(player) and not room.entrant_for(player):
            raise Declined(_("You are not in this race."))
        if room.phase != "finished":
            raise Declined(_("This race has not finished."))
        if race.rematch is None:
            check_may_open(race, player)
            with refusals_in_words():
                require_starter(room, player)
            options = replace(
                options_of(race),
                group_id=race.group_id,
                rounds=race.rounds + race.rounds_dropped,
                seats=room.seats,
            )
            race.rematch = _new_race(race.edition_id, options, player, caller.address)
            race.save(update_fields=["rematch"])
            _carry_over(room, race.rematch)
        if room.entrant_for(player) and (following := locked_room(race.rematch)).next_round:
            _enter(following, player, caller.address)
        return race.rematch


def _new_race(revision: str, options: Options, player: PlayerRef, address: str) -> models.Race:
    refuse_if_barred(player.id)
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
        group_id=options.group_id,
        title=options.title,
    )
    note_network(race, address)
    tell_group(race)
    return race


def _carry_over(room: Room, rematch: models.Race) -> None:
    """What the host decided about who is in, and under which names, holds in the rematch too."""
    race = room.row
    rematch.is_rematch, rematch.last_number = True, race.last_number
    rematch.locked = rematch.admits_earlier_racers = race.locked
    rematch.replaced_names, rematch.teams = race.replaced_names, race.teams
    rematch.save()
    carry_into(rematch, race)
    models.Racer.objects.bulk_create(
        models.Racer(
            race=rematch,
            player_id=entrant.player_id,
            member_id=entrant.member_id,
            name="" if race.group_id else entrant.name,
            number=entrant.number,
            namesakes=entrant.namesakes,
            has_fixed_name=race.gives_names,
            first_round=NO_ROUND,
            removed=True,
        )
        for entrant in room.removed[-_REMOVALS_CARRIED:]
        if entrant.player_id != rematch.host_id
    )


def _enter(room: Room, player: PlayerRef, address: str, typed_name: str | None = None) -> None:
    race = room.row
    if room.entrant_for(player):
        return
    refuse_if_barred(player.id)
    with refusals_in_words():
        first_round = admission.first_round_for(room, player)
        if race.racers.count() >= MOST_EVER_JOINED:
            raise Refused("full", room.seats)
    _check_storage(player)
    member = member_in(race, player)
    if race.group_id and member is None:
        raise Declined(_("This room is for one group"))
    label = Label("", member.number, 0) if member else label_for_newcomer(room, player, typed_name)
    note_network(race, address)
    earlier = earlier_seat(race, player) if race.teams else None
    race.racers.create(
        team=room.team_for(earlier.team if earlier else 0),
        member=member,
        player_id=player.id,
        first_round=first_round,
        has_fixed_name=race.gives_names,
        **label._asdict(),
    )
    if room.seated_computers:
        make_way(race, room.seats - room.seated - 1)
    race.last_number = max(race.last_number, label.number)
    race.save(update_fields=["last_number"])


def _check_storage(player: PlayerRef) -> None:
    """A room, and a place in one, is kept even if no run is ever opened."""
    places = models.Racer.objects.filter(player_id=player.id).count()
    check_runs(places + models.Race.objects.filter(host_id=player.id).count() + 1)
