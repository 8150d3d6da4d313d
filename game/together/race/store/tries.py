"""Starting again in a round. Each try is a run of its own."""

from game import models
from game.caller import Caller
from game.players.devices import holding_player
from game.together.race.rules import tries
from game.together.race.store.changes import refusals_in_words, write
from game.together.race.store.room import locked_room
from game.together.race.store.rounds import run_for_try


@refusals_in_words()
def start_again(race: models.Race, caller: Caller) -> None:
    """It holds only this player and the race, so nobody else's moves wait for it."""
    with holding_player(caller.token_hash) as player:
        room = locked_room(race)
        after = tries.start_again(room, player)
        if after is room or player is None:
            return
        seat = room.row.racers.get(player_id=player.id, is_spare=False)
        seat.earlier_tries.create(
            round=room.race.round,
            number=seat.tries,
            run_id=seat.run_id,
            # A try that ended under an earlier release has only `score`.
            score=seat.try_score if seat.tries > 1 else seat.score,
            placements=seat.placements,
        )
        write(room, after)
        seat.run, seat.placements = run_for_try(room.row, player, seat.tries + 1), 0
        seat.save(update_fields=["run", "placements"])
