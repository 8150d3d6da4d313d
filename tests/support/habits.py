"""Games of model players with a habit, and their reports, from the browser's own code."""

import json
import subprocess
from pathlib import Path

import msgspec

from game.skill.habits.diagnosis import diagnose
from game.skill.habits.reports import read_habits

ROOT = Path(__file__).parents[2]


def model_games(edition, first_seed, games, hands, *players):
    """For each player, a list of games with `seed`, `moves` and `report`."""
    command = [
        "node",
        "tests/habits/print-reports.js",
        edition,
        *map(str, (first_seed, games, hands)),
        *players,
    ]
    return json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout)


def diagnosis_of(games):
    reports = [game["report"] for game in games]
    return diagnose([(each["hands"], read_habits(msgspec.json.encode(each["habits"]))) for each in reports])
