"""Games that the story's players need, beyond the bots' own."""

import json

from game.rules.position import Placement, place
from game.rules.run import start_run
from game.rules.setup import setup_from
from tests.support.bot import Bot, careful_placement, legal_placements
from tests.support.editions import EDITIONS
from tests.support.room_actions import act


def finish(player, bot, careful=0):
    player.play(bot.careful(careful) + bot.careless())


def bot_on(session):
    """At the start of that session's deal, with its setup if it has one."""
    bot = Bot(session["edition"], session["seed"], session["mode"])
    if session.get("setup"):
        setup = setup_from(EDITIONS[session["edition"]], session["setup"])
        bot.run = start_run(bot.edition, "standard", session["seed"], setup=setup)
    return bot


def dig(bot, most):
    """Takes gems where it can, and otherwise keeps the board tidy. Returns the commands."""
    while not bot.run.over and len(bot.commands) < most:
        run = bot.run
        moves = [careful_placement(bot.edition, run.position), *legal_placements(bot.edition, run.position)]
        left = {
            move: len(
                place(bot.edition, run.seed, run.position, Placement(*move), run.setup).position.targets
            )
            for move in moves
        }
        bot.play(min(moves, key=left.get))
    return bot.commands


def play_stage(player, stage, most):
    session = player.boot(f"/adventure/{stage.id}/")["session"]
    player.open(session["run"], **{key: session[key] for key in ("edition", "revision", "seed", "setup")})
    player.play(dig(bot_on(session), most))


def play_computers(player, race):
    """A racer's browser works out the computers' rounds. A bot's moves are as legal."""
    wanted, tries = player.poll(f"/rivals/{race.split('/')[2]}/")["data"]["computers"], []
    for seed in wanted["seeds"]:
        if moves := Bot("classic", seed, "pure").careless()[: wanted["moves"] - sum(map(len, tries))]:
            tries.append(moves)
    for opponent in wanted["opponents"]:
        act(player, race, "computer-game", opponent=opponent, round=wanted["round"], moves=json.dumps(tries))
