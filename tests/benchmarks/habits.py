"""How often the diagnosis names the habit that a model player was given: python -m tests.benchmarks.habits"""

import argparse
from collections import Counter

from tests.support.habits import diagnosis_of, model_games

HABITS = ["holes", "room", "lines", "scatter", "combo", "haste"]
GIVEN = {
    "classic": ["holes", "room", "lines", "scatter", "haste", "none", "mixed"],
    "burst": ["holes", "lines", "scatter", "combo", "none"],
}
GAMES, HANDS, FIRST_SEED = 20, 15, 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=5, help="of each kind, with 20 games each")
    players = parser.parse_args().players
    print(f"{'given':18}", *(f"{name:>8}" for name in [*HABITS, "nothing"]), " puzzles a player")
    for edition, kinds in GIVEN.items():
        for given in kinds:
            games = model_games(edition, FIRST_SEED, players * GAMES, HANDS, given)[given]
            named = Counter(diagnosis_of(games[at : at + GAMES]).habit for at in range(0, len(games), GAMES))
            costs = [game["report"]["habits"].get(given) for game in games]
            puzzles = sum(bool(cost and cost["example"]["drill"]) for cost in costs) / players
            counts = (f"{named[name]:8}" for name in [*HABITS, None])
            print(f"{edition:8} {given:9}", *counts, f"{puzzles:8.1f}", flush=True)


if __name__ == "__main__":
    main()
