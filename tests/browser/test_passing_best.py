"""Passing your best, as the page shows and announces it. tests/moments/ has the rule."""

from playwright.sync_api import expect

from tests.browser.around import played, store
from tests.support.bot import Bot


def play_and_listen(game, commands):
    """Whether the page cheered a new best. The message and the announcement must agree."""
    game.play(commands)
    game.wait_for_words()
    shown, heard = (
        "New best!" in game.page.locator(part).text_content() for part in (".message", "#announcer")
    )
    assert shown == heard
    return shown


def test_passing_the_best_is_cheered_once_and_not_again_after_a_redo_or_a_reload(
    open_game, connect, sqlite_server
):
    player, earlier, bot = connect(sqlite_server), played(14, seed=3), Bot()
    best = earlier.state["score"]
    while bot.state["score"] <= best:
        bot.careful(1)
    *commands, passing = bot.commands
    store(player, earlier)
    store(player, played(0, *commands))
    game = open_game(f"/runs/{player.run}/", player=player)
    crowned = game.page.locator("[data-stat=best][data-passed]")
    assert (best >= 50, crowned.count()) == (True, 0)

    assert play_and_listen(game, [passing])
    expect(crowned).to_be_visible()
    assert not play_and_listen(game, ["undo", "redo"])
    game.reload()
    expect(crowned).to_be_visible()
    assert not play_and_listen(game, bot.careful(1))
