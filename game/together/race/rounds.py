"""Starting a round, and each racer's run in it. It is only rows and times, so it outlives any restart."""

import secrets

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.limits import allowances
from game.players.devices import holding_player
from game.players.new_runs import create_run_of_kind
from game.store.players import PlayerRef
from game.store.storage import check_new_run
from game.together.race.codes import unused_code
from game.together.race.locks import locked_race
from game.together.race.progress import COUNTDOWN_MS, KIND, still_racing
from game.together.race.room import FEWEST_RACERS, Room, holding_room, read_room
from game.together.race.seats import choose_seats_again


def start(race: models.Race, player: PlayerRef | None, round_number: int = 0) -> None:
    """Starts the next round, unless the page that asks names another and so is out of date.

    The seed is drawn now, and no run holds it until the countdown has ended.
    """
    require_starter(read_room(race), player)  # So that nobody else can make the racers wait.
    with holding_room(race) as room:
        require_starter(room, player)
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
        race.code = race.code or unused_code()  # It lapses during a long pause.
        race.phase, race.set_back = "countdown", 0
        race.seed = secrets.randbits(32)
        race.starts = clock.now() + COUNTDOWN_MS
        race.ends = race.starts + race.minutes * clock.MINUTE


def get_ready(race: models.Race, player: PlayerRef | None, caller: Caller) -> bool:
    """For a racer whose game is loading in the countdown. Returns whether they are one. Raises Declined."""
    if player is None or race.phase != "countdown":
        return False
    with holding_player(caller.token_hash) as player:
        seat = race.racers.filter(player_id=player.id if player else 0, is_spare=False, removed=False)
        is_ready = seat.filter(first_round__lte=race.round).values_list("is_ready", flat=True).first()
        if player and is_ready is False:
            check_new_run(player.id, race.edition_id)
            allowances.new_runs.spend(player.key)
            seat.update(is_ready=True)
    return is_ready is not None


def run_to_play(race: models.Race, player: PlayerRef | None, caller: Caller) -> models.Run | None:
    """The player's run while they are racing, made when it is first asked for."""
    racer = _racing_seat(race, player)
    if racer is None or racer.run:
        return racer.run if racer else None
    with holding_player(caller.token_hash) as player:
        race = locked_race(race)
        racer = _racing_seat(race, player)
        if player is None or racer is None:
            return None
        racer.run = racer.run or create_run_of_kind(player, KIND, race.edition_id, "pure", race.seed)
        racer.save(update_fields=["run"])
    return racer.run


def _racing_seat(race: models.Race, player: PlayerRef | None) -> models.Racer | None:
    if player is None or race.phase != "racing":
        return None
    return still_racing(race).filter(player_id=player.id, is_spare=False).select_related("run").first()


def require_starter(room: Room, player: PlayerRef | None) -> None:
    if not room.may_start(player):
        raise Declined(
            _("Only the host can do that.") if room.race.host_id else _("You are not in this race.")
        )


def _put_round_away(race: models.Race) -> None:
    choose_seats_again(race)
    played = race.racers.filter(first_round__lte=race.round)
    models.PastRound.objects.bulk_create(
        models.PastRound(
            racer=racer,
            round=race.round,
            starts=race.starts,
            ends=race.ends,
            run_id=racer.run_id,
            score=racer.score,
            placements=racer.placements,
        )
        for racer in played
    )
    is_gone = Q(player=None) | Q(is_spare=True)
    played.update(run=None, score=0, board="", placements=0, moved=0, is_ready=False, over=is_gone)


def call_off_round(race: models.Race) -> None:
    """In a later round's countdown, makes the one before it the latest again. The caller saves the race."""
    race.round, race.phase = race.round - 1, "between"
    results = models.PastRound.objects.filter(racer__race=race, round=race.round)
    race.starts, race.ends = results.values_list("starts", "ends")[0]
    racers = [
        models.Racer(
            pk=past.racer_id, run_id=past.run_id, score=past.score, placements=past.placements, over=True
        )
        for past in results
    ]
    models.Racer.objects.bulk_update(racers, ["run", "score", "placements", "over"])
    results.delete()
