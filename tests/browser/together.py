"""Helpers for the pages on which several people meet."""

from tests.browser.game_page import GamePage

COOKIES_SET_BY_PAGES = ("blockfit_zone", "blockfit_language")


def become(player, device, url=None):
    """Makes a browser the same player as a protocol client."""
    for cookie in player.cookie.split("; "):
        name, _, value = cookie.partition("=")
        is_the_servers = name not in COOKIES_SET_BY_PAGES
        device.add_cookies(
            [{"name": name, "value": value, "url": url or player.url, "httpOnly": is_the_servers}]
        )
    return device


def page_of(friend, device, path):
    page = become(friend, device).new_page()
    page.goto(friend.url + path)
    return page


def game_on(page):
    game = GamePage(page)
    game.board.wait_for()
    return game


def watched_board(page):
    """In the form of `visible_part(state)["board"]`."""
    return page.locator(".replay .board").evaluate(
        """board => [...board.children].map((row) => [...row.children]
             .map((square) => (square.hasAttribute("data-filled") ? "#" : ".")).join(""))"""
    )
