"""One history, spread over devices, gives the same however it reaches the server."""

import random
import re
import uuid
from dataclasses import dataclass
from datetime import timedelta

from game import clock
from game.together.daily import deals
from game.together.daily.run_ids import run_id_for
from tests.server.forms import export, link, upload
from tests.support.bot import Bot
from tests.support.friend import BOARD
from tests.support.puzzles import PUZZLES, marks_on_map, numbered_setup, solution_of
from tests.support.setups import FAILURE, SOLUTION
from tests.support.width import sampled

DEVICES, DAYS, GAMES, DELIVERIES = 3, 3, 16, 3
ROUTES = ("sync", "link", "import")


@dataclass
class Game:
    device: int
    at: int
    opening: dict
    commands: list
    day: object = None

    @property
    def pieces(self):
        return repr(self.opening.get("setup") or self.opening["seed"])


def some_commands(rng, seed, mode):
    bot = Bot(seed=seed, mode=mode)
    bot.careful(rng.choice([1, 4, 25]))
    if mode != "pure" and rng.random() < 0.25:
        bot.play("undo")
    if rng.random() < 0.75:
        bot.careless()
    return bot.commands


def make_history(rng, now):
    """Few seeds, days and puzzles, so that devices often play the same one unknown to each other."""
    games = []
    for number in range(GAMES):
        moment = now - timedelta(days=DAYS) + timedelta(hours=4 * number)
        opening, day = {"edition": "classic"}, None
        match rng.choice(["deal", "daily", "daily", "puzzle", "endless"]):
            case "deal":
                opening |= {"seed": rng.randrange(3), "mode": rng.choice(["standard", "zen", "pure"])}
                commands = some_commands(rng, opening["seed"], opening["mode"])
            case "daily":
                day = moment.date()
                opening["seed"] = deals.seed_for("classic", day)
                commands = some_commands(rng, opening["seed"], "standard")
            case "puzzle":
                puzzle = rng.choice(PUZZLES[:2])
                opening |= {"edition": puzzle["edition"], "setup": puzzle["setup"]}
                commands = rng.choice([["hint"], solution_of(puzzle), ["hint", *solution_of(puzzle)]])
            case _:
                opening |= {"setup": numbered_setup(number), "level": rng.randint(1, 14), "first_tries": 0}
                commands = rng.choice([SOLUTION, SOLUTION, ["hint", *SOLUTION], FAILURE])
        games.append(Game(rng.randrange(DEVICES), int(moment.timestamp() * 1000), opening, commands, day))
    return games


def send(device, game, history):
    """As a browser would, which knows the ages of its moves and what it has played itself."""
    is_seen = any(
        (other.device, other.pieces) == (game.device, game.pieces) and other.at < game.at for other in history
    )
    run = run_id_for(str(uuid.uuid4()), "classic", game.day) if game.day else str(uuid.uuid4())
    age = clock.now() - game.at
    assert device.open(run, **game.opening, age=age)["kind"] == ("daily" if game.day else "")
    messages = device.messages(game.commands)
    replies = device.exchange([each | {"age": age - each["seq"], "seen": is_seen} for each in messages])
    assert {reply["type"] for reply in replies} == {"accepted"}


def deliver(history, routes, rng, friend):
    home, devices = friend(), [friend() for _ in routes]
    queues = []
    for number, (device, route) in enumerate(zip(devices, routes, strict=True)):
        games = [game for game in history if game.device == number]
        rng.shuffle(games)
        steps = [lambda device=device, game=game: send(device, game, history) for game in games]
        if route == "import":
            steps.append(lambda device=device: upload(home, export(device).content).raise_for_status())
        else:
            pair = rng.choice([(home, device), (device, home)])
            steps.insert(
                0 if route == "sync" else rng.randint(1, len(steps) + 1), lambda pair=pair: link(*pair)
            )
        queues.append(steps)
    while queues := [steps for steps in queues if steps]:
        rng.choice(queues).pop(0)()
    return home


def earned(player, days):
    summaries = [player.http.get("/daily/classic/summary/", params={"day": day}) for day in days]
    board = player.http.get(BOARD).text
    endless = player.http.get("/puzzles/endless/standing/").json()
    return {
        "record": player.boot("/play/classic/")["session"]["record"],
        "daily scores": [each.json()["score"] if each.status_code == 200 else None for each in summaries],
        "calendar": re.findall(r'<span class="day"[^>]*>', board),
        "days": export(player).json()["together"]["days"],
        "in a row": player.http.get("/daily/classic/status/").json()["daysInARow"],
        "marks": {puzzle: mark for puzzle, mark in marks_on_map(player).items() if mark},
        "endless": {key: endless[key] for key in ("level", "first_tries", "best")},
        "order": [
            run["seed"] for run in sorted(export(player).json()["runs"], key=lambda run: run["created"])
        ],
    }


@sampled("seed", range(4))
def test_one_history_gives_the_same_in_any_order_by_sync_link_or_import(site, friend, seed):
    rng = random.Random(seed)
    site.skip(days=DAYS + 1)
    history = make_history(rng, site.now)
    days = sorted({str(game.day) for game in history if game.day})
    ways = [["sync"] * DEVICES, *(rng.sample(ROUTES, DEVICES) for _ in range(DELIVERIES - 1))]
    first, *others = [earned(deliver(history, routes, rng, friend), days) for routes in ways]
    assert first["days"] == days
    assert first["order"] == [game.opening.get("seed", 0) for game in history]
    assert any(first["daily scores"])
    for other in others:
        assert other == first
    assert "everything matches" in site.manage("verify").stdout
