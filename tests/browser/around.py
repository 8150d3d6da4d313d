"""Helpers for what surrounds the board: figures, panels, past runs and outages."""

import re

from playwright.sync_api import expect

from tests.support.bot import Bot

PANELS = {
    "Choose a game": "/games/",
    "You": "/you/",
    "History": "/runs/",
    "Statistics": "/statistics/",
    "Stars": "/stars/",
    "How to play": "/help/",
    "Settings": "/settings/",
}
_TITLES = {"Statistics": "You", "Stars": "You"}
"""Of the panels that these are folded into."""


def figures(game):
    """The figures on show, by their labels."""
    game.wait_for_words()
    return game.page.locator(".stats > div:visible").evaluate_all(
        "all => Object.fromEntries(all.map((pair) => [...pair.children].map((part) => part.textContent)))"
    )


def open_panel(game, title):
    """Opens it over the game, as a player would: by the game's name, the menu or You."""
    page = game.page
    link = f'a:is([href$="{PANELS[title]}"], [href*="{PANELS[title]}?"])'
    if title == "Choose a game":
        page.locator(".game-name").click()
    elif page.locator(f".menu {link}").count():
        game.open_menu().locator(link).first.click()
    else:
        if game.button("Back to page").is_visible():
            game.act("back")
        page.get_by_role("navigation", name="Main").get_by_role("link", name="You").click()
        if title == "Statistics":
            page.locator("dialog.panel summary", has_text=title).click()
        elif title != "You":
            page.locator(f"dialog.panel {link}").first.click()
    panel = game.page.get_by_role("dialog", name=_TITLES.get(title, title), exact=True)
    expect(panel).to_be_visible()
    return panel


def choose_game(game, edition):
    panel = open_panel(game, "Choose a game")
    panel.locator(f"[data-record={edition}] input").check()
    panel.get_by_role("link", name="Play alone").click()


def show_document(game, title, frame):
    """A panel's content, in the "dialog" over the game or as a whole "page"."""
    if frame == "dialog":
        return open_panel(game, title)
    game.page.goto(re.match(r"\w+://[^/]+", game.page.url)[0] + PANELS[title])
    expect(game.page.get_by_role("heading", level=1)).to_have_text(_TITLES.get(title, title))
    return game.page.get_by_role("main")


def played(count=0, *then, to_the_end=False, **run):
    """A bot that has made `count` careful commands, then the given ones."""
    bot = Bot(**run)
    bot.careful(count)
    bot.play(*then)
    if to_the_end:
        bot.careless()
    return bot


def store(player, bot, ms=0):
    """Gives a protocol client the bot's run, and returns its id."""
    player.open(edition=bot.edition.id, mode=bot.run.mode, seed=bot.run.seed)
    player.play(bot.commands)
    if ms:
        player.send({"type": "heartbeat", "run": player.run, "ms": ms})
    return player.run


def just_before(happens, **run):
    """A careful bot, and its next command: the first for which `happens(state before, state after)`."""
    scout = Bot(**run)
    for count in range(500):
        before, (command,) = scout.state, scout.careful(1)
        if happens(before, scout.state):
            return played(count, **run), command
    raise AssertionError("It never happened. Try another seed.")


def cut_off(game):
    """Reloads the game where pages arrive but no move can be sent. Returns a function that mends that."""
    is_cut = True
    game.page.route_web_socket("**/ws/play/", lambda socket: socket.close())
    game.page.route("**/api/play/", lambda route: route.abort() if is_cut else route.continue_())
    game.reload()

    def mend():
        nonlocal is_cut
        is_cut = False
        game.page.evaluate("dispatchEvent(new Event('online'))")

    return mend
