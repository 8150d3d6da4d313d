"""Small things that several tests of playing together need."""

import io

from PIL import Image

from tests.support.bot import Bot
from tests.support.friend import BOARD, ranking, start_race


def standings(viewer, race):
    return ranking(viewer.poll(race)["parts"]["racers"])


MARKUP = '"><img src=x>{{7}}&'


def do_everything(site, player, rival):
    """Returns the paths of a finished race and a watch link."""
    race = start_race(site, player, rival)
    bot = player.sit(race)
    player.play(bot.careful(3))
    site.skip(minutes=3)
    player.play(bot.careful(2))
    watch = player.share("watch")
    player.finish_daily()
    player.post(BOARD)
    return race, watch


def playing(player, count=6, **run):
    bot = Bot(**run)
    player.open(**run)
    player.play(bot.careful(count))
    return bot


def finished(player, **run):
    bot = Bot(**run)
    player.open(**run)
    player.play(bot.careless())
    return bot


def colours_on_board(visitor, link):
    picture = Image.open(io.BytesIO(visitor.http.get(f"{link}board.png").raise_for_status().content))
    assert picture.size == (1200, 630)
    return len(picture.crop((60, 60, 570, 570)).getcolors())


EMPTY_BOARD_COLOURS = 2
