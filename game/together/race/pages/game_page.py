"""What the game page is told about a race."""

from typing import Any

import msgspec
from django.urls import reverse

from game import clock, models
from game.play.opening import proposed_session
from game.store.editions import edition_at
from game.store.players import PlayerRef
from game.together.race.options import QUICK_SEATS
from game.together.race.store.puzzles import PUZZLE_KIND, puzzle_of

# They would be those of seed 0. The browser works them out from the real one.
_DEALT = ("run", "seed", "state", "live")


def race_extras(race: models.Race, time_for_try: int) -> dict[str, Any]:
    pause = {"stillFor": race.resumes - clock.now()} if race.resumes else {}
    return {
        "address": reverse("race", args=[race.token]),
        "race": {
            "left": race.ends - clock.now(),
            "timeForTry": time_for_try,
            "wasPaused": race.paused_for != 0,
            "round": race.round,
            "isCrowded": race.racers.filter(removed=False).count() > QUICK_SEATS,
            **pause,
        },
    }


def waiting_game(race: models.Race, player: PlayerRef) -> dict[str, Any]:
    """The game page during a countdown. Its feed brings the run's id, and the seed or puzzle."""
    puzzle = puzzle_of(race)
    edition, kind = (puzzle.edition, PUZZLE_KIND) if puzzle else (edition_at(race.edition_id), "race")
    session = proposed_session("", player, edition, "pure", 0, kind=kind)
    start = {
        "session": {key: value for key, value in session.items() if key not in _DEALT},
        "extras": race_extras(race, race.ends - race.starts),
        "in": race.starts - clock.now(),
    }
    return {"boot": msgspec.to_builtins({"start": start}), "rules": session["rules"]}
