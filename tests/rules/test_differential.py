"""The two engines agree, after each of over 60,000 seeded random commands, on everything they hold."""

import random
import subprocess
from collections import Counter
from itertools import chain, cycle, islice
from pathlib import Path

import msgspec
import pytest

from game.rules.deal import LARGEST_SEED, draw_hand
from game.rules.edition_file import LARGEST_NUMBER, LARGEST_STREAK_CAP, edition_from
from game.rules.record import STARS, Record
from game.rules.run import MODES, UNDO_WINDOW
from tests.rules.player import Player
from tests.rules.random_editions import random_edition
from tests.rules.random_setups import GOALS, random_dealt_setup, random_setup
from tests.support.bot import careful_placement, careless_placement
from tests.support.editions import EDITIONS
from tests.support.programs import require_program
from tests.support.width import sampled

pytestmark = pytest.mark.slow

COMMANDS_PER_EDITION = 14_000
REFUSALS = {"does_not_fit", "run_over", "not_allowed", "nothing_to_undo", "nothing_to_redo"}

# Its deals pass 2**53 on the way, its families outnumber the hues, and each piece sits out one tier.
EXTREME = edition_from(
    {
        "id": "extreme",
        "title": "Extreme",
        "summary": "",
        "size": 8,
        "line_bonus": [50, *[LARGEST_NUMBER] * 9],
        "streak_cap": LARGEST_STREAK_CAP,
        "tiers": [0, 200, LARGEST_NUMBER],
        "pieces": [
            {
                "id": f"family{number}",
                "shape": piece.shape,
                "weights": [0 if number % 3 == tier else LARGEST_NUMBER - number for tier in range(3)],
            }
            for number, piece in enumerate(EDITIONS["classic"].rules.pieces[:7] * 4)
        ],
    }
)


def wild_placement(player, rng):
    size = player.edition.size
    return rng.randint(-1, 3), rng.randint(-2, size), rng.randint(-2, size)


def unaided(player, rng):
    """Plays to an ending without help, as the three-runs star asks, then pushes on it."""
    while not player.run.over:
        yield careless_placement(player.edition, player.run.position, rng)
    yield from (wild_placement(player, rng), "hint", "redo", "undo", "redo")


def erratic(player, rng):
    for _ in range(250):
        run, chance = player.run, rng.random()
        if chance < 0.3 or run.over:
            yield from rng.choices(["undo", "redo", "hint", "restart"], [12, 6, 3, 1], k=rng.randint(1, 3))
        elif chance < 0.45:
            yield wild_placement(player, rng)
        elif chance < 0.55 and run.next_redo:
            yield msgspec.structs.astuple(run.next_redo)
        else:
            yield careless_placement(player.edition, run.position, rng)


def lasting(player, rng):
    """Tries to outlast the undo window, then walks the whole of it both ways and branches off."""
    for _ in range(500):
        if player.run.position.placements > UNDO_WINDOW + 30:
            break
        if player.run.over:
            yield from ["undo"] * rng.randint(3, 12)
        if player.run.over:
            return
        if player.run.next_redo:
            yield careless_placement(player.edition, player.run.position, rng)
        else:
            yield careful_placement(player.edition, player.run.position)
    if player.run.base.placements:
        yield from ["undo"] * (UNDO_WINDOW + 2) + ["redo"] * (UNDO_WINDOW + 2) + ["undo"] * 5
        yield from unaided(player, rng)


def play_randomly(edition, commands=COMMANDS_PER_EDITION):
    """Returns the runs that were played, and the Python engine's line of JSON for each command."""
    rng, player = random.Random(edition.id), Player(edition)
    styles = cycle([*[unaided] * 14, *[erratic] * 4, lasting])
    runs, steps, seeds = [], [], [0, LARGEST_SEED]
    for style, mode in zip(styles, cycle(MODES)):
        if len(steps) >= commands:
            break
        seeds.append(rng.choice(seeds) if rng.random() < 0.3 else rng.randint(0, LARGEST_SEED))
        options = {"practice": rng.random() < 0.15, "race": rng.random() < 0.15}
        player.start(seeds[-1], mode, practice=options["practice"], may_restart=not options["race"])
        runs.append({"seed": seeds[-1], "mode": mode, "options": options, "commands": []})
        for command in style(player, rng):
            runs[-1]["commands"].append(command)
            steps.append(step_after(player, command))
    return runs, steps


def step_after(player, command):
    step = {"refused": player.attempt(command)}
    step |= {name: getattr(player, name) for name in ("state", "run", "record")}
    step["outcome"] = player.outcome and msgspec.structs.asdict(player.outcome) | {
        "cleared": [(each.kind, each.number, each.squares) for each in player.outcome.cleared]
    }
    return msgspec.json.encode(step, order="deterministic")


def agreed_steps(edition, runs, steps):
    command = [require_program("node"), Path(__file__).with_name("trace.js")]
    script = msgspec.json.encode({"rules": edition.rules, "runs": runs})
    traced = subprocess.check_output(command, input=script).splitlines()
    for index, lines in enumerate(zip(steps, traced, strict=True)):
        python, javascript = map(msgspec.json.decode, lines)
        assert javascript == python, f"after command {index}"
        yield python


@sampled("edition", [EXTREME, *EDITIONS.values()], ids=lambda edition: edition.id)
def test_both_engines_agree_after_every_random_command(edition):
    seen = Counter()
    for python in agreed_steps(edition, *play_randomly(edition)):
        seen[python["refused"]] += 1
        seen["past the window"] += python["run"]["base"]["placements"] > 0

    # Agreement means little unless the play went everywhere.
    assert set(+seen) == {None, "past the window", *REFUSALS}
    assert set(python["record"]["mode_bests"]) == set(MODES)
    assert python["record"]["stars"] == list(STARS)


@sampled("seed", range(8), 0, 1)
def test_both_engines_agree_on_random_editions_that_use_every_key(seed):
    rng = random.Random(seed)
    size, boxes = [(6, 2), (8, 2), (9, 3), (6, 3)][seed % 4]
    edition = random_edition(
        rng, size, 9, [1, 2, 2, 3, 4], boxes=boxes, streak_grace=1 + seed % 3, sweep_bonus=77
    )
    seen = Counter()
    for python in agreed_steps(edition, *play_randomly(edition, 1_200)):
        if outcome := python["outcome"]:
            after, run_seed = outcome["position"], python["run"]["seed"]
            own = list(draw_hand(edition, run_seed, after["drawn"] - 3, after["score"]))
            seen["replaced"] += outcome["dealt"] not in ([], own)
            seen["graced"] += after["streak"] > 0 and not outcome["cleared"]
            seen.update(kind for kind, _, _ in outcome["cleared"])
    assert {"replaced", "graced", "box"} <= set(+seen)


@sampled(
    "edition",
    [EDITIONS[name] for name in ("streak", "grand", "boxes", "burst")],
    0,
    1,
    2,
    ids=lambda edition: edition.id,
)
def test_both_engines_agree_on_random_setups(edition):
    rng, player, runs, steps = random.Random(edition.id), Player(edition), [], []
    for kind in GOALS * 40:
        setup, played = random_setup(edition, kind, rng)
        mode = rng.choice(MODES)
        player.start(0, mode, setup=setup)
        commands = ["hint", *played[: rng.choice([0, len(played)])], "undo", "redo"]
        steps += [step_after(player, command) for command in commands]
        for command in islice(rng.choice([unaided, erratic])(player, rng), 25):
            commands.append(command)
            steps.append(step_after(player, command))
        runs.append({"seed": 0, "mode": mode, "options": {"setup": setup}, "commands": commands})

    seen = set()
    for python in agreed_steps(edition, runs, steps):
        state, setup = python["state"], python["run"]["setup"]
        seen.add((setup["goal"]["kind"], state["outcome"]))
        if state["outcome"] == "failed":
            seen.add(("no room" if state["placements"] else "dead") if any(state["hand"]) else "no piece")
    endings = {(kind, outcome) for kind in GOALS for outcome in ("", "solved", "failed")}
    assert seen == endings | {"no room", "dead", "no piece"}
    assert player.record == Record()


@sampled("name", ["burst", "boxes", *map(str, range(6))], 0, 2)
def test_both_engines_agree_on_setups_dealt_from_a_seed(name):
    rng = random.Random(name)
    edition = EDITIONS.get(name) or random_edition(rng, 6, 9, [1, 2, 2, 3, 4], boxes=rng.choice([2, 3]))
    player, runs, steps = Player(edition), [], []
    for kind in ["gems", "gems", "gems", "lines", "gems", "gems", "sweep", "collect"] * 5:
        seed, setup, commands = rng.randint(0, LARGEST_SEED), random_dealt_setup(edition, kind, rng), []
        player.start(seed, setup=setup)
        for command in chain(islice(erratic(player, rng), 10), islice(unaided(player, rng), 40)):
            commands.append(command)
            steps.append(step_after(player, command))
        runs.append({"seed": seed, "mode": "standard", "options": {"setup": setup}, "commands": commands})

    seen = set()
    for python in agreed_steps(edition, runs, steps):
        if things := python["state"].get("things"):
            start = python["run"]["base"]["things"]
            seen |= {python["state"]["outcome"], *(key for key in things if things[key] != start[key])}
    assert seen == {"", "solved", "failed", "ice", "fireworks", "keys", "locks", "carried", "collected"}
    assert player.record == Record()


@sampled("edition", list(EDITIONS.values()), 1, ids=lambda edition: edition.id)
def test_both_engines_agree_on_random_matches(edition):
    rng, player, runs, steps = random.Random(edition.id), Player(edition), [], []
    for hands in [1, 2, 3, 5, 30] * 3:
        seed, commands = rng.randint(0, LARGEST_SEED), []
        player.start(seed, hands=hands)
        for command in chain(islice(erratic(player, rng), rng.choice([0, 12])), unaided(player, rng)):
            commands.append(command)
            steps.append(step_after(player, command))
        runs.append(
            {"seed": seed, "mode": "standard", "options": {"match": {"hands": hands}}, "commands": commands}
        )

    endings = set()
    for python in agreed_steps(edition, runs, steps):
        state, last = python["state"], 3 * python["run"]["hands"]
        assert state["placements"] <= last
        assert state["undos"] == state["restarts"] == 0
        if state["over"]:
            endings.add("last hand" if state["placements"] == last else "no room")
    assert endings == {"last hand", "no room"}
