"""Each racer's run in a round, and their result in it. It is only rows, so it outlives any restart."""

from django.db.models import Q

from game import models
from game.caller import Caller
from game.limits import allowances
from game.players.devices import holding_player
from game.players.new_runs import create_run_of_kind
from game.store.players import PlayerRef
from game.store.storage import check_new_run
from game.together.race.rules.tries import seed_of_try
from game.together.race.store.locks import locked_race
from game.together.race.store.progress import KIND, still_racing
from game.together.race.store.puzzles import PUZZLE_KIND, puzzle_of
from game.together.race.store.seats import choose_seats_again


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
        racer.run = racer.run or run_for_try(race, player, racer.tries)
        racer.save(update_fields=["run"])
    return racer.run


def run_for_try(race: models.Race, player: PlayerRef, number: int) -> models.Run:
    if puzzle := puzzle_of(race):
        return create_run_of_kind(player, PUZZLE_KIND, puzzle.revision, "pure", 0, setup=puzzle.setup)
    return create_run_of_kind(player, KIND, race.edition_id, "pure", seed_of_try(race.seed, number))


def _racing_seat(race: models.Race, player: PlayerRef | None) -> models.Racer | None:
    if player is None or race.phase != "racing":
        return None
    return still_racing(race).filter(player_id=player.id, is_spare=False).select_related("run").first()


def put_round_away(race: models.Race) -> None:
    """Before the race moves on to a further round."""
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
    played.update(
        run=None, score=0, try_score=0, tries=1, board="", placements=0, moved=0, is_ready=False, over=is_gone
    )


def bring_round_back(race: models.Race) -> None:
    """Once the race has gone back to a round that was put away. The caller saves the race."""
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
